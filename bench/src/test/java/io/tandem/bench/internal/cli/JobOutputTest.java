package io.tandem.bench.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class JobOutputTest {
    private static String shown(boolean interactive) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        JobOutput output = new JobOutput(new Terminal(new PrintStream(err, true, UTF_8), interactive), "bcast");
        byte[] lines = ("[0] " + JobOutput.PROGRESS + "8 bytes\n[1] a log\n").getBytes(UTF_8);
        output.write(lines, 0, 9);
        output.write(lines, 9, lines.length - 9);
        return err.toString(UTF_8);
    }

    @Test
    void statusGivesWayToOtherOutput() {
        assertThat(shown(true)).isEqualTo("\r\033[Kbcast: 8 bytes\r\033[K[1] a log\n");
    }

    @Test
    void onlyATerminalSeesTheStatus() {
        assertThat(shown(false)).isEqualTo("[1] a log\n");
    }
}
