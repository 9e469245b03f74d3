package io.tandem.bench.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.tandem.ProgressPolicy;
import io.tandem.Tandem;
import io.tandem.bench.internal.result.Result;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine;

/** The command, with jobs whose ranks are threads. */
final class LocalCommand implements Jobs {
    private static final String QUICK = " --warm-up 0 --seconds 0 --repeat 1 --max-order 12";

    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    final List<String> arguments = new ArrayList<>();
    private final int usualRanks;

    LocalCommand(int usualRanks) {
        this.usualRanks = usualRanks;
    }

    static BenchRun parse(String words) {
        BenchOptions options = new BenchOptions();
        CommandLine command = new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true);
        command.parseArgs(words.split(" "));
        return options.toRun(command.getCommandSpec());
    }

    int run(String words) {
        return parse(words + QUICK)
                .run(this, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), false);
    }

    /** Runs with {@code --json}, and returns what that printed. */
    List<Result> results(String words) {
        assertThat(run(words + " --json")).as(() -> err.toString(UTF_8)).isZero();
        return JsonParser.parseString(out.toString(UTF_8))
                .getAsJsonObject()
                .getAsJsonArray("benchmarks")
                .asList()
                .stream()
                .map(json -> Result.fromJson(json.getAsJsonObject()))
                .toList();
    }

    @Override
    public int run(String argument, Integer ranks, String policy, OutputStream jobOut, OutputStream jobErr) {
        arguments.add(argument);
        AtomicInteger exitCode = new AtomicInteger();
        Tandem.builder()
                .poolLimit(1 << 20)
                .progress(
                        switch (Objects.requireNonNullElse(policy, "async")) {
                            case "caller" -> ProgressPolicy.caller();
                            case "dedicated" -> ProgressPolicy.dedicated();
                            default -> ProgressPolicy.async();
                        })
                .runLocal(
                        Objects.requireNonNullElse(ranks, usualRanks),
                        session -> exitCode.addAndGet(BenchMain.run(
                                session,
                                1_000_000L * (1 + session.rank()),
                                argument,
                                new PrintStream(jobOut, true, UTF_8),
                                new PrintStream(jobErr, true, UTF_8))));
        return exitCode.get();
    }

    @Override
    public boolean leavesRanksOpen() {
        return false;
    }

    @Override
    public Optional<String> chosenPolicy() {
        return Optional.empty();
    }
}
