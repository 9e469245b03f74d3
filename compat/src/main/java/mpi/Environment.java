package mpi;

import io.tandem.Session;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.internal.dialect.Finalizing;
import io.tandem.internal.exit.WayOut;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What holds from {@code Init} to {@code Finalize}. MPI's API makes it static, so a JVM is one rank, once. */
record Environment(Session session, Thread mainThread, int threadLevel, long startNs) {
    private static final List<String> THREAD_LEVELS =
            List.of("MPI_THREAD_SINGLE", "MPI_THREAD_FUNNELED", "MPI_THREAD_SERIALIZED", "MPI_THREAD_MULTIPLE");

    private static volatile @Nullable Environment current;

    /** Only this class sets it. Every call reads it, which a method would make dearer until the JIT has been at work. */
    static volatile boolean finished;

    static synchronized void start(String[] arguments, int threadLevel) throws MPIException {
        if (current != null) {
            throw new MPIException("MPI is already initialized.");
        }
        Session session;
        try {
            session = Tandem.open();
        } catch (RuntimeException e) {
            throw ErrorScope.translate(e);
        }
        MPI.COMM_WORLD.state = CommState.of(session.world());
        MPI.COMM_SELF.state = CommState.of(session.self());
        describe(session, arguments, threadLevel);
        current = new Environment(session, Thread.currentThread(), threadLevel, System.nanoTime());
    }

    static synchronized void finish() throws MPIException {
        if ((current == null || finished) && WayOut.RETHROWING.isTaken()) {
            return;
        }
        Session session = running().session();
        try (session) {
            awaitOthers(session);
        } catch (RuntimeException e) {
            throw ErrorScope.translate(e);
        } finally {
            finished = true;
        }
    }

    private static void awaitOthers(Session session) throws MPIException {
        try {
            Finalizing.awaitOthers(session);
        } catch (TandemException e) {
            throw MPI.COMM_WORLD.state.errors.raise(e);
        }
    }

    /** Returns the environment, even after it has finished, or null before it has started. */
    static @Nullable Environment current() {
        return current;
    }

    static Environment running() throws MPIException {
        Environment environment = current;
        if (environment == null || finished) {
            throw notRunning();
        }
        return environment;
    }

    static MPIException notRunning() {
        return new MPIException(finished ? "MPI is finalized." : "MPI is not initialized.");
    }

    private static void describe(Session session, String[] arguments, int threadLevel) {
        Map<String, String> facts = MPI.INFO_ENV.entries();
        facts.put("command", "java");
        if (arguments.length > 0) {
            facts.put("argv", String.join(" ", arguments));
        }
        facts.put("maxprocs", Integer.toString(session.size()));
        facts.put("soft", Integer.toString(session.size()));
        facts.put("host", session.host());
        facts.put("arch", System.getProperty("os.arch"));
        facts.put("wdir", System.getProperty("user.dir"));
        facts.put("thread_level", THREAD_LEVELS.get(threadLevel));
    }
}
