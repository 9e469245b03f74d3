package io.tandem.bench.internal.cli;

import com.google.gson.Gson;
import io.tandem.Session;
import io.tandem.Tandem;
import io.tandem.bench.internal.Refusal;
import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.measure.Measurement;
import io.tandem.bench.internal.result.Result;
import io.tandem.cannon.CannonException;
import java.io.PrintStream;
import java.util.function.Consumer;

/** What each rank of {@code tandem bench} runs: one benchmark, whose settings are the only argument, as JSON. */
public final class BenchMain {
    private static final int REFUSED = 1;

    private BenchMain() {}

    public static void main(String[] arguments) {
        int exitCode;
        // Nothing comes before open, whose time first-call reports.
        long startNs = System.nanoTime();
        try (Session session = Tandem.open()) {
            exitCode = run(session, System.nanoTime() - startNs, arguments[0], System.out, System.err);
        }
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }

    static String argumentFor(Settings settings) {
        return new Gson().toJson(settings);
    }

    /** Returns this rank's exit code. Rank 0 speaks for all, in the lines that {@link JobOutput} reads. */
    static int run(Session session, long openNs, String argument, PrintStream out, PrintStream err) {
        Settings settings = new Gson().fromJson(argument, Settings.class);
        boolean speaks = session.rank() == 0;
        boolean watched = speaks && Boolean.getBoolean("tandem.terminal");
        Consumer<String> progress = watched ? stage -> out.println(JobOutput.PROGRESS + stage) : _ -> {};
        try {
            Result result = new Measurement(session, settings, progress).run(openNs);
            if (speaks) {
                out.println(JobOutput.RESULT + result.toJson());
            }
            return 0;
        } catch (Refusal | CannonException e) {
            if (speaks) {
                err.println("tandem bench: " + e.getMessage());
            }
            return speaks ? REFUSED : 0;
        }
    }
}
