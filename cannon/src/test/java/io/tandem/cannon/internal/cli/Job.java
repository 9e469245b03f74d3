package io.tandem.cannon.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.tandem.Tandem;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The command, run on ranks that are threads, with everything that they printed. */
record Job(int failedRanks, String out, String err) {
    static Job run(int ranks, Object... arguments) {
        return runEach(ranks, _ -> List.of(arguments));
    }

    /** Gives each rank arguments of its own. Different paths stand in for hosts that do not share a folder. */
    static Job runEach(int ranks, IntFunction<List<?>> arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        AtomicInteger failedRanks = new AtomicInteger();
        List<List<String>> words;
        try {
            words = IntStream.range(0, ranks)
                    .mapToObj(arguments)
                    .map(Job::asLaunched)
                    .toList();
        } catch (ParameterException refusal) {
            return new Job(1, "", refusal.getMessage());
        }
        Tandem.runLocal(ranks, session -> {
            if (CannonMain.run(
                            session,
                            words.get(session.rank()),
                            new PrintStream(out, true, UTF_8),
                            new PrintStream(err, true, UTF_8))
                    != 0) {
                failedRanks.incrementAndGet();
            }
        });
        return new Job(failedRanks.get(), out.toString(UTF_8), err.toString(UTF_8));
    }

    private static List<String> asLaunched(List<?> typed) {
        CannonOptions options = new CannonOptions();
        CommandLine command = new CommandLine(options)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
        command.parseArgs(typed.stream().map(Object::toString).toArray(String[]::new));
        return options.toArguments(command.getCommandSpec());
    }

    Job succeeded() {
        assertThat(err).isEmpty();
        assertThat(failedRanks).isZero();
        return this;
    }

    JsonObject json() {
        return JsonParser.parseString(succeeded().out).getAsJsonObject();
    }

    void refused(Object... phrases) {
        assertThat(failedRanks).isEqualTo(1);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1);
        for (Object phrase : phrases) {
            assertThat(err).contains(phrase.toString());
        }
    }
}
