package io.tandem.launcher.internal.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SshTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        true  | kex_exchange_identification: read: Connection reset by peer
        true  | Connection closed by UNKNOWN port 65535
        false | ada@gate: Permission denied (publickey). Connection closed by UNKNOWN port 65535
        false | channel 0: open failed: connect failed: No route to host. Connection closed by UNKNOWN port 65535
        false | ssh: connect to host h1 port 22: Connection refused
        """)
    void onlyADroppedConnectionIsMadeAgain(boolean again, String said) {
        assertThat(new Ssh("ssh", "h1").wasTurnedAway(said)).isEqualTo(again);
    }

    @Test
    void aDebuggersTunnelUsesTheUsersOwnCommand() {
        assertThat(new Ssh("ssh -p 2222", "ada@h1").debugger("5005"))
                .isEqualTo("ssh -p 2222 -fNL 5005:127.0.0.1:5005 ada@h1; jdb -attach 127.0.0.1:5005");
        assertThat(new Ssh("rsh", "h1").debugger("5005")).isEqualTo("jdb -attach 127.0.0.1:5005, on that host");
    }
}
