package io.tandem.simulation;

import java.io.PrintStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Drops the warnings of sessions that close with requests pending, as these tests make them do by the thousand. */
final class QuietLeftovers implements BeforeEachCallback, AfterEachCallback {
    private PrintStream original;

    @Override
    public void beforeEach(ExtensionContext context) {
        original = System.err;
        System.setErr(new PrintStream(original, true) {
            @Override
            public void println(String line) {
                if (line == null || !line.startsWith("tandem: rank ")) {
                    super.println(line);
                }
            }
        });
    }

    @Override
    public void afterEach(ExtensionContext context) {
        System.setErr(original);
    }
}
