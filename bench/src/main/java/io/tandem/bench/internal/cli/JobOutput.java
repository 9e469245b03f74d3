package io.tandem.bench.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import io.tandem.bench.internal.result.Result;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a job's standard output, in which rank 0 marks its lines. Others, such as a JVM's logs, go to the terminal. */
final class JobOutput extends OutputStream {
    static final String PROGRESS = "tandem-bench-progress ";
    static final String RESULT = "tandem-bench-result ";

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Terminal terminal;
    private final String heading;
    private @Nullable Result result;

    /** Progress is shown after {@code heading}. */
    JobOutput(Terminal terminal, String heading) {
        this.terminal = terminal;
        this.heading = heading;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        for (int i = 0; i < length; i++) {
            write(bytes[offset + i]);
        }
    }

    @Override
    public synchronized void write(int next) {
        line.write(next);
        if (next != '\n') {
            return;
        }
        // --tag-output puts the rank ahead of the mark.
        String text = line.toString(UTF_8).replaceFirst("^\\[0] ", "");
        if (text.startsWith(RESULT)) {
            result = Result.fromJson(
                    JsonParser.parseString(text.substring(RESULT.length())).getAsJsonObject());
        } else if (text.startsWith(PROGRESS)) {
            terminal.showStatus(
                    heading + ": " + text.substring(PROGRESS.length()).strip());
        } else {
            terminal.write(line.toByteArray(), 0, line.size());
        }
        line.reset();
    }

    synchronized Optional<Result> result() {
        return Optional.ofNullable(result);
    }
}
