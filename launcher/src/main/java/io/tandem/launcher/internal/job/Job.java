package io.tandem.launcher.internal.job;

import io.tandem.internal.job.Failure;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.insight.ReportSignal;
import io.tandem.launcher.internal.output.Console;
import io.tandem.launcher.internal.output.Streams;
import io.tandem.launcher.internal.program.Installation;
import io.tandem.launcher.internal.program.Program;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * One job, from start to end. Another thread does the launch, which may block anywhere; this one waits for the verdict,
 * and then stops everything and says why.
 */
public final class Job {
    private static final int TIMED_OUT = 124;
    private static final int INTERRUPTED = 130;
    private static final int BROKEN_PIPE = 141;

    /** Ctrl-C reaches ranks and ssh too, and their end may be noticed first. A rank's last output also comes in this time. */
    private static final long SETTLE_MS = 100;

    private static final long CLEAN_UP_AFTER_SIGNAL_MS = 3000;

    private final JobSettings settings;
    private final Verdict verdict = new Verdict();
    private final Console console;
    private final Launch launch;
    private final CountDownLatch signalled = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);

    private Job(JobSettings settings, Program program, Installation installation, Streams streams) {
        this.settings = settings;
        console = new Console(streams, settings.tagOutput(), this::cannotWrite);
        launch = new Launch(settings, program, installation, console, verdict);
    }

    /** Runs a job and returns its exit code, once nothing of it is left. A failure's cause has then been printed. */
    public static int run(JobSettings settings, Program program, Installation installation, Streams streams) {
        return new Job(settings, program, installation, streams).run();
    }

    private int run() {
        Thread hook = new Thread(this::onSignal, "tandem-signal");
        Runtime.getRuntime().addShutdownHook(hook);
        Threads.start("launch", this::launch);
        // The proxy class behind the signal's handler cannot go into the start-up cache.
        if (System.getProperty("tandem.cache.record") == null) {
            Threads.start(
                    "usr1",
                    () -> ReportSignal.onSignal(() -> launch.hangReport().ifPresent(console::say)));
        }

        Optional<Failure> failure = awaitVerdict();
        failure.ifPresent(launch::announce);
        Thread stopping = Threads.start("stop", launch::stop);
        failure.ifPresent(this::explain);
        Threads.join(stopping);
        console.close();
        ended.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            return INTERRUPTED;
        }
        launch.reportInsights();
        return failure.map(Failure::exitCode).map(ExitCodes::ofFailedJob).orElse(0);
    }

    private void launch() {
        try {
            launch.run();
            console.close();
            verdict.succeed();
        } catch (LaunchException e) {
            verdict.fail(e.getMessage(), 1);
        } catch (RuntimeException | Error e) {
            verdict.fail("the launcher failed: " + e, 1);
            throw e;
        }
    }

    private Optional<Failure> awaitVerdict() {
        Duration timeout = settings.timeout();
        if (timeout != null && !verdict.isReachedWithin(timeout)) {
            String seconds = BigDecimal.valueOf(timeout.toMillis(), 3)
                    .stripTrailingZeros()
                    .toPlainString();
            String report = launch.hangReport().map(text -> "; " + text).orElse("");
            verdict.fail("the job did not end within its --timeout of " + seconds + " s" + report, TIMED_OUT);
        }
        return verdict.await();
    }

    private void explain(Failure failure) {
        if (Threads.await(() -> signalled.await(SETTLE_MS, TimeUnit.MILLISECONDS))) {
            console.say("interrupted; the job has been stopped");
        } else if (!failure.message().isEmpty()) {
            console.say(failure.message());
        }
    }

    private void cannotWrite(IOException cause) {
        // As for any command, a reader such as head that has seen enough is not worth a message.
        if ("Broken pipe".equals(cause.getMessage())) {
            verdict.fail("", BROKEN_PIPE);
        } else {
            verdict.fail("cannot write the job's output: " + cause.getMessage(), 1);
        }
    }

    private void onSignal() {
        signalled.countDown();
        verdict.fail("interrupted", INTERRUPTED);
        Threads.await(() -> ended.await(CLEAN_UP_AFTER_SIGNAL_MS, TimeUnit.MILLISECONDS));
    }
}
