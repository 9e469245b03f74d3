package io.tandem.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Tandem;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordCountTest {
    private static final List<String> TEXT = List.of("The café isn't the bar.", "", "THE cafe\u0301, it isn’t!");

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void rankZeroGetsTheSameCountsAtAnyRankCount(int ranks) {
        Tandem.runLocal(ranks, session -> {
            boolean first = session.rank() == 0;

            List<String> lines = WordCount.commonest(session.world(), first ? TEXT : List.of(), 4);

            assertThat(lines).isEqualTo(first ? List.of("3 the", "2 café", "2 isn't", "1 bar") : List.of());
        });
    }
}
