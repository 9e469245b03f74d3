package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Tandem;
import io.tandem.TandemException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.Comm;
import mpi.Freeable;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Version;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
    @BeforeAll
    static void initialize() throws MPIException {
        Ranks.initialize();
    }

    @Test
    void programOnItsOwnIsAJobOfOneRank() throws Exception {
        assertThat(List.of(MPI.COMM_WORLD.getRank(), MPI.COMM_WORLD.getSize())).containsExactly(0, 1);
        assertThat(Comm.compare(MPI.COMM_WORLD, MPI.COMM_SELF)).isEqualTo(MPI.CONGRUENT);
        assertThat(List.of(MPI.COMM_WORLD.getName(), MPI.COMM_SELF.getName()))
                .containsExactly("MPI_COMM_WORLD", "MPI_COMM_SELF");
        assertThat(MPI.COMM_SELF.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
        assertThat(MPI.getProcessorName()).isNotEmpty().isEqualTo(MPI.INFO_ENV.get("host"));
        assertThat(MPI.INFO_ENV.get("argv")).isEqualTo("two words");
        assertThat(MPI.getLibVersion()).startsWith("Tandem ");
        Version version = MPI.getVersion();
        assertThat(List.of(version.getVersion(), version.getSubVersion())).containsExactly(3, 1);
        assertFails(MPI.ERR_COMM, MPI.COMM_WORLD::free);
        assertThatThrownBy(() -> MPI.Init(null)).hasMessage("MPI is already initialized.");
    }

    @Test
    void clockCountsSeconds() throws Exception {
        long outerStartNs = System.nanoTime();
        double start = MPI.wtime();
        Thread.sleep(2);
        double seconds = MPI.wtime() - start;
        assertThat(seconds).isBetween(0.001, (System.nanoTime() - outerStartNs) / 1e9 + MPI.wtick());
    }

    /** A class loader of its own gives MPI's static state a second life. */
    @Test
    void callsWorkOnlyBetweenInitAndFinalize() throws Exception {
        URL[] path = {locationOf(MPI.class), locationOf(Lifetime.class)};
        try (URLClassLoader fresh = new URLClassLoader(path, MPI.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (!name.startsWith("mpi.") && !name.equals(Lifetime.class.getName())) {
                    return super.loadClass(name, resolve);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : findClass(name);
            }
        }) {
            fresh.loadClass(Lifetime.class.getName()).getMethod("live").invoke(null);
        }
    }

    @Test
    void fatalErrorPrintsTheCallersStackAndFailsEveryRank() throws Exception {
        PrintStream original = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, UTF_8));
        try {
            assertEndsTheJob(comm -> comm.send(null, 0, MPI.INT, 9, 0));
            assertEndsTheJob(comm -> {
                comm.setErrhandler(MPI.ERRORS_ABORT);
                comm.callErrhandler(MPI.ERR_QUOTA);
            });
            assertEndsTheJob(comm -> comm.abort(4));
        } finally {
            System.setErr(original);
        }
        assertThat(printed.toString(UTF_8))
                .containsSubsequence(
                        "Rank 1 ends the job", "MPI_ERR_RANK: destination 9", "EnvironmentTest", "MPI_ERR_QUOTA");
    }

    @Test
    void callingTheReturningHandlerDoesNothing() throws Exception {
        MPI.COMM_WORLD.callErrhandler(MPI.ERR_OTHER);
        MPI.pControl(1, null);
        assertFails(MPI.ERR_ARG, () -> MPI.COMM_WORLD.setErrhandler(null));
        assertThat(MPI.COMM_WORLD.getErrhandler()).hasToString("ERRORS_RETURN");
    }

    @Test
    void programsMayThrowTheirOwnExceptions() {
        IOException cause = new IOException();
        assertThat(new MPIException(cause)).cause().isSameAs(cause);
        assertThat(new MPIException("mine").getErrorClass()).isEqualTo(MPI.ERR_OTHER);
    }

    @Test
    void infoKeepsItsKeysInOrder() throws Exception {
        Info info = new Info();
        info.set("b", "1");
        info.set("a", "2");
        info.set("b", "3");
        List<Info> copies = List.of(info.dup(), info.clone());
        info.delete("b");
        assertThat(info.get("b")).isNull();
        for (Info copy : copies) {
            assertThat(List.of(copy.size(), copy.getKey(0), copy.getKey(1), copy.get("b")))
                    .containsExactly(2, "b", "a", "3");
        }
        assertFails(MPI.ERR_INFO_NOKEY, () -> info.delete("b"));
        assertFails(MPI.ERR_INFO_KEY, () -> info.set("k".repeat(MPI.MAX_INFO_KEY + 1), "v"));
        assertFails(MPI.ERR_INFO_VALUE, () -> info.set("k", "v".repeat(MPI.MAX_INFO_VAL + 1)));
        assertFails(MPI.ERR_ARG, () -> info.getKey(1));
        Freeable freeable = info;
        freeable.free();
        assertThat(info.isNull() && MPI.INFO_NULL.isNull()).isTrue();
        assertFails(MPI.ERR_INFO, info::size);
        assertFails(MPI.ERR_INFO, MPI.INFO_ENV::free);
    }

    private interface Mistake {
        void make(Comm comm) throws MPIException;
    }

    private static void assertEndsTheJob(Mistake mistake) {
        AtomicInteger failed = new AtomicInteger();
        assertThatThrownBy(() -> Tandem.runLocal(3, session -> {
                    Comm comm = Intracomm.of(session.world());
                    if (comm.getRank() == 1) {
                        assertThatThrownBy(() -> mistake.make(comm)).isInstanceOf(MPIException.class);
                    }
                    assertFails(MPI.ERR_PROC_ABORTED, () -> comm.recv(null, 0, MPI.INT, 1, 0));
                    failed.incrementAndGet();
                    session.world().barrier();
                }))
                .isInstanceOf(TandemException.class);
        assertThat(failed).hasValue(3);
    }

    private static URL locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
