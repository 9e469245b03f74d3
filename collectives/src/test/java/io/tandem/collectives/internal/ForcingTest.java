package io.tandem.collectives.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tandem.collectives.internal.Scenario.Option;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForcingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "allreduce=ring",
                " ALLREDUCE = Ring ,",
                "broadcast=binomial,allreduce=ring\r",
                "allreduce=ring,allreduce=ring"
            })
    void readsChoicesAsPeopleTypeThem(String forced) {
        assertThat(algorithm(Scenario.of(Kind.ALLREDUCE, 4, 1, Option.COMMUTATIVE), forced))
                .isEqualTo("ring");
    }

    @Test
    void takesUnderscoresForHyphens() {
        assertThat(algorithm(Scenario.of(Kind.REDUCE_SCATTER, 4, 1), "reduce_scatter=recursive_doubling"))
                .isEqualTo("recursive-doubling");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        allreduce=tree                 | no allreduce algorithm 'tree'; the choices are star, recursive-doubling
        allreduce=                     | no allreduce algorithm ''
        bcast=binomial                 | no collective 'bcast'; the choices are barrier, broadcast
        ring                           | 'ring' is not COLLECTIVE=ALGORITHM
        allreduce=ring;barrier=star    | 'allreduce=ring;barrier=star' is not COLLECTIVE=ALGORITHM
        allreduce=ring,allreduce=star  | allreduce is given both ring and star
        """)
    void namesWhatIsWrongWithAChoice(String forced, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Algorithms.choosing(forced))
                .withMessageStartingWith("TANDEM_ALGORITHMS: ")
                .withMessageContaining(message);
    }

    @Test
    void anAlgorithmThatCannotServeACallGivesWayToTheDefault() {
        assertThat(algorithm(Scenario.of(Kind.ALLREDUCE, 2, 1), "allreduce=ring"))
                .isEqualTo("recursive-doubling");
        assertThat(algorithm(Scenario.of(Kind.ALLTOALL, 20, 1, Option.STREAMING), "alltoall=bruck"))
                .isEqualTo("direct");
        assertThat(algorithm(Scenario.of(Kind.ALLTOALL, 20, 1, Option.STREAMING), "alltoall=pairwise"))
                .isEqualTo("direct");
    }

    private static String algorithm(Scenario scenario, String forced) {
        return new Trial(scenario, forced, 0).algorithm();
    }
}
