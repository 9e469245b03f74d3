package io.tandem.launcher.internal.job;

import io.tandem.internal.news.JobFailure;
import io.tandem.internal.news.Ranks;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.Host;
import io.tandem.launcher.internal.host.StartupCache;
import io.tandem.launcher.internal.output.Console;
import io.tandem.launcher.internal.output.Streams;
import io.tandem.launcher.internal.program.Installation;
import io.tandem.launcher.internal.program.Program;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * One job, from start to end. Another thread does the launch, which may block anywhere; this one waits for the verdict,
 * and then stops everything and says why.
 */
public final class Job {
    private static final int TIMED_OUT = 124;
    private static final int BROKEN_PIPE = 141;

    /** Ctrl-C reaches the ranks too, and they may be heard first. A rank's last output also comes in this time. */
    private static final long SETTLE_MS = 100;

    /** After a signal and the ranks' hooks, a reader of the output who is stuck holds the command up no longer. */
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(3);

    private final JobSettings settings;
    private final Verdict verdict = new Verdict();
    private final Console console;
    private final Launch launch;
    private final CompletableFuture<Boolean> hooksOver = new CompletableFuture<>();

    /** Why hooks could not finish after a signal. Printed last, since printing may block. */
    private Optional<String> unsaved = Optional.empty();

    private Job(
            JobSettings settings,
            Program program,
            Function<List<String>, Program> spawned,
            Installation installation,
            Streams streams) {
        this.settings = settings;
        console = new Console(streams, settings.tagOutput(), this::cannotWrite);
        launch = new Launch(settings, program, spawned, installation, console, verdict);
    }

    /** Runs a job and returns its exit code, once nothing of it is left. A failure's cause has then been printed. */
    public static int run(JobSettings settings, Program program, Installation installation, Streams streams) {
        return run(
                settings,
                program,
                _ -> {
                    throw new LaunchException("only the programs of tandem run can spawn");
                },
                installation,
                streams);
    }

    /** As above, where {@code spawned} gives the program that a {@link io.tandem.Spawn#command} names. */
    public static int run(
            JobSettings settings,
            Program program,
            Function<List<String>, Program> spawned,
            Installation installation,
            Streams streams) {
        StartupCache.prepareFor(program, installation);
        return new Job(settings, program, spawned, installation, streams).run();
    }

    private int run() {
        var _ = Signals.FIRST.thenAccept(this::onSignal);
        var _ = Signals.INSISTED.thenRun(() -> Threads.start("kill", this::kill));
        Threads.start("launch", this::launch);
        Threads.start("signals", () -> Signals.listen(() -> launch.hangReport().ifPresent(console::say)));

        Optional<JobFailure> failure = awaitVerdict();
        Thread stopping = Threads.start("stop", () -> stop(failure));
        failure.ifPresent(this::explain);
        Threads.join(stopping);
        console.close();
        unsaved.ifPresent(console::say);
        launch.reportInsights();
        return Signals.FIRST.isDone()
                ? ExitCodes.ofSignal(Signals.FIRST.join())
                : failure.map(JobFailure::exitCode).map(ExitCodes::ofFailedJob).orElse(0);
    }

    private void stop(Optional<JobFailure> failure) {
        if (verdict.signal() != 0) {
            launch.signal(verdict.signal());
            launch.awaitHooks().ifPresentOrElse(this::killLate, this::noteFailureInHooks);
        }
        failure.ifPresent(launch::announce);
        launch.stop();
    }

    private void killLate(BitSet ranks) {
        if (!ranks.isEmpty()) {
            kill();
            unsaved = Optional.of("killed " + Ranks.list(ranks) + ", whose shutdown hooks outlasted the --grace of "
                    + seconds(settings.grace()));
        }
        hooksOver.complete(true);
    }

    /** The signal itself ends a rank that is still starting, and a second Ctrl-C ends all; neither is news. */
    private void noteFailureInHooks() {
        unsaved = launch.failure()
                .filter(cause -> cause.exitCode() != ExitCodes.ofSignal(verdict.signal()) && !Signals.INSISTED.isDone())
                .map(cause -> "while shutdown hooks ran, " + cause.message());
    }

    private void kill() {
        launch.signal(Host.SIGKILL);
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

    private Optional<JobFailure> awaitVerdict() {
        Duration timeout = settings.timeout();
        if (timeout != null && !verdict.isReachedWithin(timeout)) {
            String report = launch.hangReport().map(text -> "; " + text).orElse("");
            verdict.fail("the job did not end within its --timeout of " + seconds(timeout) + report, TIMED_OUT);
        }
        return verdict.await();
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }

    private void explain(JobFailure failure) {
        Signals.FIRST
                .copy()
                .completeOnTimeout(0, SETTLE_MS, TimeUnit.MILLISECONDS)
                .join();
        if (Signals.FIRST.isDone() && (verdict.signal() != 0 || ExitCodes.isSignal(failure.exitCode()))) {
            console.say("interrupted; shutdown hooks have " + seconds(settings.grace()) + ", or until the next Ctrl-C");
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

    private void onSignal(int number) {
        verdict.interrupt(number, "interrupted");
        Threads.start("last-resort", () -> {
            CompletableFuture.anyOf(hooksOver, Signals.INSISTED)
                    .completeOnTimeout(false, settings.grace().toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            LockSupport.parkNanos(LAST_OUTPUT.toNanos());
            System.exit(ExitCodes.ofSignal(number));
        });
    }
}
