package io.tandem.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchQueueTest {
    private static final int ANY = -1;

    private static final class Item {
        final MatchQueue.Place<Item> place = new MatchQueue.Place<>(this);

        boolean matches(int source, int tag) {
            return (place.source == source || place.source == ANY || source == ANY)
                    && (place.tag == tag || place.tag == ANY || tag == ANY);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void findsTheOldestMatchWhileItGrowsPastItsIndexAndEmptiesAgain(boolean holdsWildcards) {
        SplittableRandom random = new SplittableRandom(1);
        MatchQueue<Item> queue = new MatchQueue<>(holdsWildcards);
        List<Item> model = new ArrayList<>();
        for (int step = 0; step < 12_000; step++) {
            boolean growing = step % 3000 < 1000;
            if (growing) {
                Item item = new Item();
                queue.add(item.place, pick(random, 5, holdsWildcards), pick(random, 200, holdsWildcards));
                model.add(item);
            } else if (!model.isEmpty()) {
                queue.remove(model.remove(random.nextInt(model.size())).place);
            }
            int source = pick(random, 5, !holdsWildcards);
            int tag = pick(random, 200, !holdsWildcards);
            assertThat(queue.find(source, tag))
                    .isSameAs(model.stream()
                            .filter(item -> item.matches(source, tag))
                            .findFirst()
                            .orElse(null));
            if (!holdsWildcards && tag != ANY) {
                List<Item> shown = new ArrayList<>();
                queue.forEachWith(tag, shown::add);
                assertThat(shown)
                        .isEqualTo(model.stream()
                                .filter(item -> item.matches(ANY, tag))
                                .toList());
            }
        }
    }

    private static int pick(SplittableRandom random, int bound, boolean orAny) {
        return orAny && random.nextInt(30) == 0 ? ANY : random.nextInt(bound);
    }
}
