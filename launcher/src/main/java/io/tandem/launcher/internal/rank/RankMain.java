package io.tandem.launcher.internal.rank;

import io.tandem.TandemException;
import io.tandem.internal.launch.Tie;
import io.tandem.internal.news.JobFailure;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.platform.RankFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ProcessBuilder.Redirect;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The main class of every rank. It ties the JVM to its job and then calls the program, so that the rank ends with its
 * job whatever the program is doing, and its exception reaches the launcher, which prints only the job's first.
 */
public final class RankMain {
    /** A constant, so that an agent can name this class without loading the runtime. */
    public static final String NAME = "io.tandem.launcher.internal.rank.RankMain";

    public static final String TASKSET = "tandem.taskset";
    public static final String ALL_CORES = "tandem.cores";

    private static final int RESERVE_BYTES = 1 << 20;

    private final RankExit exit;
    private final Tie tie;

    /** Given up to make room for the report that memory has run out. */
    private final AtomicReference<byte @Nullable []> reserve = new AtomicReference<>(new byte[RESERVE_BYTES]);

    private RankMain(RankExit exit) {
        this.exit = exit;
        tie = Tie.open(System.getenv(), _ -> exit.onJobEnd());
    }

    /** Takes the program's class and then its arguments. */
    public static void main(String[] arguments) {
        RankFiles.attend();
        RankExit exit = new RankExit();
        try {
            new RankMain(exit).run(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (TandemException cannotTie) {
            if (!exit.hasJobEnded()) {
                System.err.println("tandem: " + cannotTie.getMessage());
            }
            RankExit.halt();
        }
    }

    private void run(String mainClass, String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler((_, thrown) -> fail(thrown));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> exit.onExit(tie), "tandem-hook"));
        try {
            claimAllCores();
            checkInterface();
            Tie.callMain(mainClass, arguments);
        } catch (InvocationTargetException e) {
            fail(e.getCause() == null ? e : e.getCause());
        } catch (IllegalArgumentException e) {
            fail(new LaunchException(String.valueOf(e.getMessage())));
        } catch (ReflectiveOperationException | IOException | InterruptedException | RuntimeException | Error e) {
            fail(e);
        }
    }

    private void fail(Throwable thrown) {
        try {
            reserve.set(null);
            if (exit.hasJobEnded() || Tie.signal() != 0) {
                showLateFailure(thrown);
            } else {
                tie.fail(thrown, thrown instanceof LaunchException refusal ? refusal.getMessage() : describe(thrown));
                exit.awaitJobEnd();
            }
        } catch (RuntimeException | Error cannotReport) {
            thrown.printStackTrace();
            RankExit.halt();
        }
    }

    /**
     * The job's end has its cause already, and other ranks' hooks must go on. A hook's own error is news; that of a main
     * thread after a failure is most often the cause over again.
     */
    private void showLateFailure(Throwable thrown) {
        boolean repeats = exit.hasJobEnded() && Thread.currentThread().getName().equals("main");
        boolean disagrees = thrown instanceof TandemException e && e.reason() == TandemException.Reason.MISMATCH;
        if (!repeats && (disagrees || !JobFailure.isFollowOn(thrown))) {
            System.err.println("tandem: as it ended, rank " + System.getenv("TANDEM_RANK") + " " + describe(thrown));
        }
    }

    private static String describe(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        String thread = Thread.currentThread().getName();
        return (thrown instanceof OutOfMemoryError ? "ran out of memory (-Xmx sets a rank's heap) and " : "")
                + (thread.equals("main") ? "threw " : "threw, in thread \"" + thread + "\", ")
                + withoutWrapperFrames(trace.toString());
    }

    private static String withoutWrapperFrames(String trace) {
        return trace.replaceAll(
                        "(?m)(^\\s+at java\\.base/.*\\.(reflect|invoke)\\..*\\R){0,12}(^\\s+at (\\S+/)?"
                                + "io\\.tandem\\.(launcher\\.internal\\.rank|internal\\.(launch|program))\\..*\\R)+",
                        "")
                .stripTrailing();
    }

    /**
     * The JVM was started without the dedicated thread's core, so that no other thread inherits it. This gives that
     * core to the process's first thread, which only waits, and whose cores count as the process's.
     */
    private static void claimAllCores() throws IOException, InterruptedException {
        String cores = System.getProperty(ALL_CORES);
        if (cores != null) {
            String pid = String.valueOf(ProcessHandle.current().pid());
            ProcessBuilder taskset = new ProcessBuilder(System.getProperty(TASKSET), "-c", "-p", cores, pid);
            if (taskset.redirectOutput(Redirect.DISCARD).start().waitFor() != 0) {
                throw new LaunchException("could not be bound to cores " + cores);
            }
        }
    }

    private static void checkInterface() throws IOException {
        try {
            Tie.checkInterface();
        } catch (IllegalArgumentException e) {
            throw new LaunchException("cannot use --interface: " + e.getMessage());
        }
    }
}
