package io.tandem.launcher.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;

class RankFilesTest {
    @Test
    void eachWordIsQuotedOnALineOfItsOwn() {
        assertThat(RankFiles.quote(List.of("", "C:\\new\\", "a \"b\"\r\n"), UTF_8))
                .asString(UTF_8)
                .isEqualTo("\"\"\n\"C:\\\\new\\\\\"\n\"a \\\"b\\\"\\r\\n\"\n");
    }

    @Test
    void aBackslashInsideACharacterIsEscapedToo() {
        assertThat(RankFiles.quote(List.of("表"), Charset.forName("Shift_JIS")))
                .containsExactly('"', 0x95, '\\', '\\', '"', '\n');
    }
}
