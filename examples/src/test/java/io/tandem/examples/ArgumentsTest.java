package io.tandem.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest {
    @Test
    void aMissingNumberTakesItsDefault() {
        assertThat(Arguments.number(new String[] {"12"}, 0, "EDGE", 5, 12)).isEqualTo(12);
        assertThat(Arguments.number(new String[] {"12"}, 1, "REPEATS", 5, 12)).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-3", "1001", "99999999999999999999", "1e2", "big", ""})
    void aBadNumberIsNamedWithItsRange(String edge) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fft.main(new String[] {edge}))
                .withMessage("EDGE must be a whole number from 1 to 1000, not '" + edge + "'");
    }
}
