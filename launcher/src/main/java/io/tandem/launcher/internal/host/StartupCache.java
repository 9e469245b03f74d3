package io.tandem.launcher.internal.host;

import java.util.List;
import java.util.regex.Pattern;

/** A rank's flags for the JDK's ahead-of-time cache, which {@code bin/tandem} records and names. Agents have none. */
final class StartupCache {
    /** Other options may make the JVM refuse the cache, and then it starts more slowly than with its own. */
    private static final Pattern HARMLESS =
            Pattern.compile("(?s)-(D(?!jdk\\.module|java\\.system)|Xm[snx]|Xss|Xlog|ea|da).*");

    private StartupCache() {}

    static List<String> flags(int rank, List<String> jvmOptions) {
        String output = System.getProperty("tandem.cache.record");
        if (output != null && rank == 0) {
            return List.of("-XX:AOTCacheOutput=" + output);
        }
        String cache = System.getProperty("tandem.cache");
        return cache != null && jvmOptions.stream().allMatch(HARMLESS.asMatchPredicate())
                ? List.of("-XX:AOTCache=" + cache, "-Xlog:aot*=off,cds*=off")
                : List.of();
    }
}
