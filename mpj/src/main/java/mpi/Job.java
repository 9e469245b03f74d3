package mpi;

import io.tandem.Session;
import io.tandem.Tandem;
import io.tandem.internal.dialect.Finalizing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** This rank's session, from {@code Init} to {@code Finalize}. */
final class Job {
    private static volatile @Nullable Session session;
    private static volatile @Nullable Thread mainThread;
    private static volatile boolean finished;

    private Job() {}

    static synchronized void start() {
        if (session != null) {
            throw new IllegalStateException("MPI.Init has been called already");
        }
        Session opened = Tandem.open();
        MPI.COMM_WORLD.bind(new Context(opened.world()));
        MPI.COMM_SELF.bind(new Context(opened.self()));
        mainThread = Thread.currentThread();
        session = opened;
        Runtime.getRuntime().addShutdownHook(new Thread(Job::finishIfEnded, "mpi-finalize"));
    }

    /** MPJ Express lets a program end without {@code Finalize}. An exit or a signal must not wait for other ranks. */
    private static void finishIfEnded() {
        if (!finished
                && Thread.getAllStackTraces().values().stream()
                        .flatMap(Arrays::stream)
                        .anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown")
                                && frame.getMethodName().equals("shutdown"))) {
            finish();
        }
    }

    static synchronized void finish() {
        if (!finished) {
            try (Session open = session()) {
                finished = true;
                Finalizing.awaitOthers(open);
            }
        }
    }

    /** Returns the session, even after it has closed. */
    static Session session() {
        Session started = session;
        if (started == null) {
            throw notStarted();
        }
        return started;
    }

    /** Returns the rank in the world, which is undefined before {@code Init}. */
    static int rank() {
        Session started = session;
        return started == null ? MPI.UNDEFINED : started.rank();
    }

    static boolean isRunning() {
        return session != null && !finished;
    }

    static boolean isOnMainThread() {
        return Thread.currentThread().equals(mainThread);
    }

    static MPIException notStarted() {
        return new MPIException("MPI.Init has not been called");
    }
}
