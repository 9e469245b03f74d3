package io.tandem.launcher.internal.job;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The signals to this process. They are caught and not left to a shutdown hook, which would hear no second Ctrl-C and
 * would run beside the one that deletes a compiled program's classes.
 */
final class Signals {
    /** The number of the first signal that has asked the command to end. It holds for the command's later jobs too. */
    static final CompletableFuture<Integer> FIRST = new CompletableFuture<>();

    /** Completed by a Ctrl-C that follows it. */
    static final CompletableFuture<Boolean> INSISTED = new CompletableFuture<>();

    /** One signal may come twice, as from timeout(1), which signals its child and then its whole group. */
    private static final long ECHO_NS = TimeUnit.MILLISECONDS.toNanos(100);

    private static long firstNs;

    private Signals() {}

    /** Catches the signals that end a job, and runs {@code report} on each SIGUSR1 in place of any earlier action. */
    static void listen(Runnable report) {
        handle(Map.of(
                "TERM", _ -> hear(15, false),
                "INT", _ -> hear(2, true),
                "HUP", _ -> hear(1, false),
                "USR1", _ -> report.run()));
    }

    private static synchronized void hear(int number, boolean mayInsist) {
        if (!FIRST.isDone()) {
            firstNs = System.nanoTime();
            FIRST.complete(number);
        } else if (mayInsist && System.nanoTime() - firstNs > ECHO_NS) {
            INSISTED.complete(true);
        }
    }

    /**
     * The JDK's only way to catch a signal lies in {@code jdk.unsupported}, and is reached by reflection because the
     * compiler's warning about it cannot be turned off. The handlers are lambdas, since a proxy takes 30 ms to make.
     */
    private static void handle(Map<String, Consumer<Object>> actions) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodType takesSignal = methodType(void.class, signal);
            MethodHandle accept = lookup.findVirtual(Consumer.class, "accept", methodType(void.class, Object.class));
            MethodHandle asHandler = LambdaMetafactory.metafactory(
                            lookup, "handle", methodType(handler, Consumer.class), takesSignal, accept, takesSignal)
                    .getTarget();
            for (String name : actions.keySet()) {
                try {
                    Object named = signal.getConstructor(String.class).newInstance(name);
                    signal.getMethod("handle", signal, handler)
                            .invoke(null, named, asHandler.invoke(actions.get(name)));
                } catch (InvocationTargetException _) {
                    // This system has no such signal, or the JVM keeps it.
                }
            }
        } catch (Throwable _) {
            // A signal then ends the launcher, and the ranks run their hooks when they find it gone.
        }
    }
}
