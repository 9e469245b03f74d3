package io.tandem.bench.internal.cli;

import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.report.HtmlReport;
import io.tandem.bench.internal.report.JsonReport;
import io.tandem.bench.internal.report.TextReport;
import io.tandem.bench.internal.result.Result;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One use of {@code tandem bench}, on the launcher's side.
 *
 * @param page where the HTML goes, if anywhere
 * @param command the words that the user gave
 */
public record BenchRun(
        List<Settings> benchmarks, boolean json, @Nullable Path page, List<String> command) {
    private static final int CANNOT_WRITE = 1;

    /** Runs the benchmarks until one fails or is interrupted, reports those that finished, and returns the exit code. */
    public int run(Jobs jobs, PrintStream out, PrintStream err, boolean errIsTerminal) {
        Terminal terminal = new Terminal(err, errIsTerminal);
        Suite suite = new Suite(jobs, terminal);
        List<Result> results = new ArrayList<>();
        int exitCode = 0;
        OffsetDateTime started = OffsetDateTime.now(ZoneId.systemDefault());
        try {
            for (int i = 0; i < benchmarks.size() && !out.checkError(); i++) {
                results.add(suite.run(benchmarks.get(i)));
                // A pipe takes only one page. A failure is said at the end, if it lasts.
                if (page != null && (Files.isRegularFile(page) || !Files.exists(page))) {
                    var _ = savePage(results, started);
                }
                if (!json) {
                    out.print((i == 0 ? "" : "\n") + TextReport.of(results.getLast()));
                }
            }
        } catch (Suite.JobFailed failure) {
            exitCode = failure.exitCode;
        }
        if (results.isEmpty()) {
            return exitCode;
        }
        if (json) {
            out.print(JsonReport.of(results));
        }
        if (out.checkError()) {
            terminal.complain("cannot write to standard output");
            exitCode = CANNOT_WRITE;
        }
        Optional<String> trouble = savePage(results, started);
        trouble.ifPresent(terminal::complain);
        return trouble.isEmpty() ? exitCode : CANNOT_WRITE;
    }

    /** Writes the page if one is wanted, and returns why that has failed. */
    private Optional<String> savePage(List<Result> results, OffsetDateTime started) {
        try {
            if (page != null) {
                Files.writeString(page, HtmlReport.of(results, started, command));
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("cannot write " + page + ": " + e.getMessage());
        }
    }
}
