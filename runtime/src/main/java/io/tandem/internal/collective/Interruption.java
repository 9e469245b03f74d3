package io.tandem.internal.collective;

import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Failure;
import java.util.List;

/** Which blocking collectives an interrupt ends. */
final class Interruption {
    static final Failure OWN = new Failure(Reason.INTERRUPTED, "its thread was interrupted");

    /**
     * A collective that is given up may fail on one rank and succeed on another. These callers rely on all ranks being past
     * theirs: a window then frees memory that peers write to, a file replaces an older one, a product shifts its blocks,
     * graphs and values go on to further steps, and the others end a connection or tell of an interrupt themselves.
     */
    private static final List<String> MUST_FINISH = List.of(
            "io.tandem.internal.window.",
            "io.tandem.internal.file.",
            "io.tandem.internal.npy.",
            "io.tandem.cannon.",
            "io.tandem.values.internal.",
            "io.tandem.Graph.create",
            "io.tandem.Graph.adjacent",
            "io.tandem.Graph.ofEdges",
            "mpi.Graphs.",
            "mpi.FileHandle.",
            "mpi.WinState.",
            "io.tandem.internal.dialect.Finalizing.",
            "io.tandem.internal.session.Meeting.",
            "io.tandem.internal.session.RankIntercommunicator.disconnect");

    private Interruption() {}

    /** For the interrupted thread. It reads the stack, so that calls which are not interrupted pay nothing. */
    static boolean mayEndCollective() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(frame -> frame.getClassName() + "." + frame.getMethodName())
                        .noneMatch(method -> MUST_FINISH.stream().anyMatch(method::startsWith)));
    }
}
