package io.tandem.launcher.internal.placement;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.launcher.internal.LaunchException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostfileTest {
    private static List<HostEntry> parse(String text) {
        return Hostfile.parse("hosts", text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "h1 slots=2\nh2 slots=3\n",
                "h1:2\nh2:3",
                "\uFEFFh1 slots=2\r\n\uFEFFh2 slots=3\r\n",
                "h1 slots=2\rh2 slots=3\r",
                "# the cluster\n\n  h1\tslots = 2  # big\n\t\nh2 slots= 3#small\n",
                "h1\u00a0SLOTS =2\nh2 cpu=03\n"
            })
    void everyWayOfWritingItGivesTheSameHosts(String text) {
        assertThat(parse(text)).containsExactly(HostEntry.of("h1", 2), HostEntry.of("h2", 3));
    }

    @ParameterizedTest
    @CsvSource({
        "ada@h1.example.org:2, ada@h1.example.org",
        "10.0.0.7:2, 10.0.0.7",
        "fd00::7 slots=2, fd00::7",
        "[fd00::7]:2, fd00::7",
        "ada@fe80::1%eth0 slots=2, ada@fe80::1%eth0"
    })
    void hostsMayHaveUsersAndBeAddresses(String line, String destination) {
        assertThat(parse(line)).containsExactly(HostEntry.of(destination, 2));
    }

    @Test
    void maxSlotsAloneIsTheCountToo() {
        assertThat(parse("h1 max_slots=4\nh2 slots=1 max-slots=2"))
                .containsExactly(new HostEntry("h1", OptionalInt.of(4), 4), new HostEntry("h2", OptionalInt.of(1), 2));
    }

    @Test
    void aCommentMayBeInAnyEncoding() {
        assertThat(Hostfile.parse("hosts", "h1:2 # Büro".getBytes(ISO_8859_1))).containsExactly(HostEntry.of("h1", 2));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "h2 slots=two | slots=two",
                "h2 slots = 2.5 | slots = 2.5",
                "h2 slots=-1 | slots=-1",
                "h2 slots=99999999999 | slots=99999999999",
                "h2 slots= | slots=",
                "h2 slot=2 | slot=2",
                "h2 h3 | h3",
                "h2,h3 | h2,h3",
                "h2:x | h2:x",
                "h2:2:3 | h2:2:3",
                "h2:2 slots=3 | slots=3",
                "h2 slots=3 max_slots=2 | max_slots=2",
                "slots=2 | slots=2",
                "-oOption | -oOption",
                "ada@-oOption | ada@-oOption",
                "h2;ls | h2;ls"
            })
    void aBadLineIsRefusedWithItsNumberAndWholeToken(String line, String token) {
        assertThatThrownBy(() -> parse("h1\r\n\r\n" + line))
                .isInstanceOf(LaunchException.class)
                .hasMessageStartingWith("hosts:3: '" + token + "' ");
    }

    @Test
    void aFileThatIsNoListOfHostsIsRefusedWithTheCause() {
        assertThatThrownBy(() -> parse("# nothing\n")).hasMessage("hosts: the hostfile names no host");
        assertThatThrownBy(() -> Hostfile.parse("hosts", "h1".getBytes(UTF_16))).hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> parse("h".repeat(5000))).hasMessageContaining("at most 4096 characters");
        assertThatThrownBy(() -> Hostfile.read(Path.of("/dev/zero"))).hasMessageContaining("at most 16 MiB");
        assertThatThrownBy(() -> Hostfile.read(Path.of("absent"))).hasMessageContaining("absent: no such file");
    }
}
