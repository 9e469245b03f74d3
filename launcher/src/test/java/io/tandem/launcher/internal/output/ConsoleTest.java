package io.tandem.launcher.internal.output;

import static io.tandem.launcher.internal.output.Channel.STDERR;
import static io.tandem.launcher.internal.output.Channel.STDOUT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final List<IOException> failures = new ArrayList<>();

    private Console console(boolean tagged) {
        return new Console(new Streams(out, false, err, false), tagged, failures::add);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    @Test
    void linesWrittenInPiecesArriveWholeAndTagged() {
        try (Console console = console(true)) {
            console.write(0, STDOUT, bytes("he"));
            console.write(1, STDOUT, bytes("one\n\ntw"));
            console.write(0, STDERR, bytes("oops\n"));
            console.write(0, STDOUT, bytes("llo\n"));
        }
        assertThat(out.toString(UTF_8)).isEqualTo("[1] one\n[1] \n[0] hello\n[1] tw");
        assertThat(err.toString(UTF_8)).isEqualTo("[0] oops\n");
    }

    @Test
    void unfinishedLastLinesAreKeptApart() {
        try (Console console = console(false)) {
            console.write(0, STDOUT, bytes("zero"));
            console.write(1, STDOUT, bytes("one"));
        }
        assertThat(out.toString(UTF_8).lines()).containsExactlyInAnyOrder("zero", "one");
    }

    @Test
    void binaryOutputPassesUnchangedAndIsNotHeldWithoutBound() {
        byte[] data = new byte[LineBuffer.MAX_LINE_BYTES + (1 << 20)];
        new Random(1).nextBytes(data);
        Arrays.fill(data, 1000, data.length, (byte) 0xff);
        try (Console console = console(false)) {
            for (int at = 0; at < data.length; at += 1 << 14) {
                console.write(0, STDOUT, Arrays.copyOfRange(data, at, at + (1 << 14)));
            }
            assertThat(out.size()).isGreaterThanOrEqualTo(LineBuffer.MAX_LINE_BYTES);
        }
        assertThat(Arrays.mismatch(out.toByteArray(), data)).isEqualTo(-1);
    }

    @Test
    void aPromptShowsOnATerminalWithoutALineEnd() throws IOException {
        try (PipedInputStream screen = new PipedInputStream();
                Console console = new Console(
                        new Streams(new PipedOutputStream(screen), true, err, false), false, failures::add)) {
            console.write(0, STDOUT, bytes("n? "));
            assertThat(screen.readNBytes(3)).isEqualTo(bytes("n? "));
        }
    }

    @Test
    void theIncubatorNoticeAloneIsLeftOut() {
        try (Console console = console(false)) {
            console.write(0, STDERR, bytes("before\nWARNING: Using incubator mod"));
            console.write(0, STDERR, bytes("ules: jdk.incubator.vector\nWARNING: after\n"));
        }
        assertThat(err.toString(UTF_8)).isEqualTo("before\nWARNING: after\n");
    }

    @Test
    void aStreamThatCannotBeWrittenIsReportedOnce() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        try (Console console = new Console(new Streams(closed, false, err, false), false, failures::add)) {
            console.write(0, STDOUT, bytes("a\n"));
            console.write(1, STDOUT, bytes("b\n"));
        }
        assertThat(failures).hasSize(1);
    }
}
