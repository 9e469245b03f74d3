package io.tandem.launcher.internal.job;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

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
        handle("TERM", () -> hear(15, false));
        handle("INT", () -> hear(2, true));
        handle("HUP", () -> hear(1, false));
        handle("USR1", report);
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
     * compiler's warning about it cannot be turned off.
     */
    private static void handle(String name, Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(
                    handler.getClassLoader(),
                    new Class<?>[] {handler},
                    (_, method, arguments) -> call(action, method, arguments));
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
        } catch (ReflectiveOperationException _) {
            // The signal then ends the launcher, and the ranks run their hooks when they find it gone.
        }
    }

    private static Object call(Runnable action, Method method, Object[] arguments) throws ReflectiveOperationException {
        if (method.getDeclaringClass() == Object.class) {
            return method.invoke(action, arguments);
        }
        action.run();
        return action;
    }
}
