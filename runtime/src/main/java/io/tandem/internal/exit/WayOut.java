package io.tandem.internal.exit;

import io.tandem.TandemException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether the calling thread is on its way out with an exception. A call from a {@code finally} block must not hide that
 * exception, by waiting for ever or by throwing its own. Java does not tell a method that one is in flight, but the bytecode
 * of its callers does. Reading that takes milliseconds.
 */
public enum WayOut {
    /** A caller is at a place that only an exception leads to. The program may well carry on from there. */
    HANDLING,
    /** And from there it can only throw. */
    RETHROWING;

    private static final Set<StackWalker.Option> OPTIONS = Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    public boolean isTaken() {
        for (StackWalker.StackFrame frame : framesOfProgram(StackWalker.getInstance(OPTIONS))) {
            CallSite site = CallSite.of(frame);
            if (site != null && (this == HANDLING ? site.isInHandler() : site.canOnlyRethrow())) {
                return true;
            }
        }
        return false;
    }

    /** Runs a call that gives nothing back. Its failure is thrown, unless that would replace an exception in flight. */
    public static void runWithoutHiding(Runnable call) {
        try {
            call.run();
        } catch (TandemException | IllegalStateException e) {
            if (!RETHROWING.isTaken()) {
                throw e;
            }
        }
    }

    /**
     * Returns the exception that a caller has in a local variable, if any. The JDK shows those only where {@code java.lang}
     * is open, as under the launcher.
     */
    public static @Nullable Throwable exceptionInHand() {
        try {
            Class<?> liveFrame = Class.forName("java.lang.LiveStackFrame");
            Method walker = liveFrame.getMethod("getStackWalker", Set.class);
            Method locals = liveFrame.getMethod("getLocals");
            if (!walker.trySetAccessible() || !locals.trySetAccessible()) {
                return null;
            }
            for (StackWalker.StackFrame frame : framesOfProgram((StackWalker) walker.invoke(null, OPTIONS))) {
                for (Object local : (Object[]) locals.invoke(frame)) {
                    if (local instanceof Throwable thrown) {
                        return thrown;
                    }
                }
            }
            return null;
        } catch (ReflectiveOperationException _) {
            return null;
        }
    }

    /** Returns whether the JVM is running its shutdown hooks. */
    public static boolean isExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException _) {
            return true;
        }
    }

    private static List<StackWalker.StackFrame> framesOfProgram(StackWalker walker) {
        return walker.walk(frames ->
                frames.filter(frame -> isOfProgram(frame.getDeclaringClass())).toList());
    }

    private static boolean isOfProgram(Class<?> type) {
        String name = type.getName();
        return type.getClassLoader() != null
                && !name.startsWith("com.sun.tools.")
                && !name.startsWith("io.tandem.internal.")
                && !name.startsWith("io.tandem.launcher.internal.rank.RankMain")
                && !type.getPackageName().equals("mpi");
    }
}
