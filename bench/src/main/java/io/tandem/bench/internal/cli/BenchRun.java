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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One use of {@code tandem bench}, on the launcher's side.
 *
 * @param page where the HTML goes, if anywhere
 */
public record BenchRun(
        List<Settings> benchmarks, boolean json, @Nullable Path page) {
    private static final int CANNOT_WRITE = 1;

    /** Runs the benchmarks until one fails or is interrupted, reports those that finished, and returns the exit code. */
    public int run(Jobs jobs, PrintStream out, PrintStream err, boolean errIsTerminal) {
        Terminal terminal = new Terminal(err, errIsTerminal);
        Suite suite = new Suite(jobs, terminal);
        List<Result> results = new ArrayList<>();
        int exitCode = 0;
        boolean pageSaved = false;
        try {
            for (int i = 0; i < benchmarks.size() && !out.checkError(); i++) {
                results.add(suite.run(benchmarks.get(i)));
                pageSaved = savePageSoFar(results);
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
        return pageSaved || writePage(results, terminal) ? exitCode : CANNOT_WRITE;
    }

    /** Returns false where the page is left to the last write: a pipe takes only one, and a failure is said once. */
    private boolean savePageSoFar(List<Result> results) {
        if (page == null || (Files.exists(page) && !Files.isRegularFile(page))) {
            return false;
        }
        try {
            Files.writeString(page, HtmlReport.of(results));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private boolean writePage(List<Result> results, Terminal terminal) {
        try {
            if (page != null) {
                Files.writeString(page, HtmlReport.of(results));
            }
            return true;
        } catch (IOException e) {
            terminal.complain("cannot write " + page + ": " + e.getMessage());
            return false;
        }
    }
}
