package io.tandem.transport.internal;

/** Our libraries log through SLF4J, which would warn every program that has chosen no logger. */
public final class QuietLogging {
    private QuietLogging() {}

    /** Must be called before the first use of Netty or Affinity. A user's own setting stays. */
    public static void ensure() {
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
    }
}
