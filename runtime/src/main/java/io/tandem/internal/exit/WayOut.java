package io.tandem.internal.exit;

import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * How far the calling thread is on its way out with an exception. A call that closes something waits for other ranks, and
 * from a {@code finally} block it would thus keep the exception from being seen, perhaps for ever. Java does not tell
 * {@code close} that one is in flight, but the bytecode of its callers does. Reading that takes milliseconds.
 */
public enum WayOut {
    /** A caller is in a {@code catch} or {@code finally} block that only an exception leads to. */
    HANDLING,
    /** And that block can only end by throwing. */
    RETHROWING,
    /** And nothing further out can catch the exception and carry on. */
    DYING;

    /** How long a call waits for other ranks before it asks. */
    public static final long PATIENCE_NS = TimeUnit.MILLISECONDS.toNanos(500);

    public boolean isTaken() {
        List<StackWalker.StackFrame> frames = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(stream -> stream.toList());
        boolean taken = false;
        for (StackWalker.StackFrame frame : frames) {
            CallSite site = isOfProgram(frame.getDeclaringClass()) ? CallSite.of(frame) : null;
            if (site != null) {
                taken |= site.isInHandler() && (this == HANDLING || site.mustThrow());
                taken &= this != DYING || !site.mayCatch();
            }
        }
        return taken;
    }

    private static boolean isOfProgram(Class<?> type) {
        String name = type.getName();
        return type.getClassLoader() != null
                && !name.startsWith("com.sun.tools.")
                && !name.startsWith("io.tandem.internal.")
                && !name.startsWith("io.tandem.launcher.")
                && !type.getPackageName().equals("mpi");
    }
}
