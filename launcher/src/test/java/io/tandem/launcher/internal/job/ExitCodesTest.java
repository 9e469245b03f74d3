package io.tandem.launcher.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExitCodesTest {
    @ParameterizedTest
    @CsvSource({"42,42", "-1,-1", "0,1", "256,1", "-512,1"})
    void aFailedJobNeverLooksLikeASuccessToTheShell(int asked, int given) {
        assertThat(ExitCodes.ofFailedJob(asked)).isEqualTo(given);
    }
}
