package io.tandem.cannon.internal.cli;

import io.tandem.Session;
import io.tandem.Tandem;
import io.tandem.cannon.CannonException;
import java.io.PrintStream;
import java.util.List;

/** What each rank of {@code tandem cannon} runs. */
public final class CannonMain {
    private static final int FAILED = 1;

    private CannonMain() {}

    public static void main(String[] arguments) {
        int exitCode;
        try (Session session = Tandem.open()) {
            exitCode = run(session, List.of(arguments), System.out, System.err);
        }
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }

    /** Returns this rank's exit code. All ranks meet a refusal together, and rank 0 speaks and fails for them. */
    static int run(Session session, List<String> arguments, PrintStream out, PrintStream err) {
        boolean speaks = session.rank() == 0;
        Settings settings = Settings.ofArguments(arguments);
        Report report;
        try (Progress progress = new Progress(err, speaks && Boolean.getBoolean("tandem.terminal"))) {
            report = new Run(session.world(), settings, progress).run();
        } catch (CannonException e) {
            if (speaks) {
                err.println("tandem cannon: " + e.getMessage());
            }
            return speaks ? FAILED : 0;
        }
        if (speaks) {
            out.println(settings.json() ? report.toJson() : report.toText());
        }
        return 0;
    }
}
