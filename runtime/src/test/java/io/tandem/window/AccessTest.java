package io.tandem.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.session.Links;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What each one-sided access does to the target's memory. */
@ParameterizedClass
@MethodSource("io.tandem.session.Links#withEveryPolicy")
record AccessTest(Links links, Policy policy) {
    @Test
    void putAndGetReachEveryRankItselfIncluded() {
        int count = 3 * 150_001;
        Windows.onBothKinds(links.under(policy), 3, count, (world, window) -> {
            int share = count / 3;
            long[] all = LongStream.rangeClosed(1, count).toArray();
            window.fence();
            for (int rank = 0; rank < 3; rank++) {
                window.put(Span.of(all, share * world.rank(), share), Target.at(rank, (long) share * world.rank()));
            }
            window.fence();
            assertThat(Windows.valuesOf(window)).isEqualTo(all);

            long[] fetched = new long[count];
            window.get(Span.of(fetched, 1, count - 1), Target.at((world.rank() + 1) % 3, 1));
            window.get(Span.of(fetched, 0, 1), Target.at(world.rank(), 0));
            window.fence();
            assertThat(fetched).isEqualTo(all);
        });
    }

    @Test
    void layoutsOnBothSidesScatterAndGather() {
        Layout everyThird = Layout.of(ElementType.LONG).strided(3, 1, 3);
        Windows.onBothKinds(links.under(policy), 2, 9, (world, window) -> {
            Target target = Target.at(1 - world.rank(), 1).laidOutAs(everyThird);
            window.fence();
            window.put(Samples.of(1, -1, 2, -1, 3).strided(3, 1, 2), target);
            window.fence();
            window.accumulate(Samples.of(10, 20, 30), target, Reduction.SUM);
            window.fence();
            long[] fetched = new long[5];
            window.get(Span.of(fetched).strided(3, 1, 2), target);
            window.fence();
            assertThat(Windows.valuesOf(window)).containsExactly(0, 11, 0, 0, 22, 0, 0, 33, 0);
            assertThat(fetched).containsExactly(11, 0, 22, 0, 33);
        });
    }

    @Test
    void longAccumulatesOfAllRanksAddUp() {
        int count = 10_007;
        Windows.onBothKinds(links.under(policy), 3, count, (world, window) -> {
            window.fence();
            for (int round = 0; round < 4; round++) {
                window.accumulate(Span.of(LongStream.range(0, count).toArray()), Target.at(0, 0), Reduction.SUM);
            }
            window.fence();
            long[] previous = new long[count];
            window.getAccumulate(Span.EMPTY, Span.of(previous), Target.at(0, 0), Reduction.KEEP);
            window.fence();
            assertThat(previous)
                    .isEqualTo(LongStream.range(0, count).map(i -> 12 * i).toArray());
        });
    }

    @Test
    void oneOriginsUpdatesTakeEffectInOrder() {
        Windows.onBothKinds(links.under(policy), 2, 1, (world, window) -> {
            Target target = Target.at(1 - world.rank(), 0);
            long[] seen = new long[5];
            window.lockAll();
            window.accumulate(Samples.of(5), target, Reduction.REPLACE);
            window.getAccumulate(Samples.of(3), Span.of(seen, 0, 1), target, Reduction.PRODUCT);
            window.fetchAndOp(Samples.of(20), Span.of(seen, 1, 1), target, Reduction.MAX);
            window.compareAndSwap(Samples.of(19), Samples.of(1), Span.of(seen, 2, 1), target);
            window.compareAndSwap(Samples.of(20), Samples.of(2), Span.of(seen, 3, 1), target);
            window.fetchAndOp(Span.EMPTY, Span.of(seen, 4, 1), target, Reduction.KEEP)
                    .await();
            window.unlockAll();
            assertThat(seen).containsExactly(5, 15, 20, 20, 2);
        });
    }

    @Test
    void fetchAndOpHandsOutEachTicketOnceAndOneRankWinsEachSwap() {
        int each = 300;
        Windows.onBothKinds(links.under(policy), 3, 1 + each, (world, window) -> {
            long[] tickets = new long[each];
            long[] winners = new long[each];
            window.lockAll();
            for (int i = 0; i < each; i++) {
                window.fetchAndOp(Samples.of(1), Span.of(tickets, i, 1), Target.at(0, 0), Reduction.SUM);
                window.compareAndSwap(
                        Samples.of(0), Samples.of(world.rank() + 1), Span.of(winners, i, 1), Target.at(0, 1 + i));
            }
            window.unlockAll();

            long[] all = new long[3 * each];
            world.allgather(Span.of(tickets), Span.of(all));
            assertThat(LongStream.of(all).sorted().toArray())
                    .isEqualTo(LongStream.range(0, all.length).toArray());
            long[] wins =
                    LongStream.of(winners).map(before -> before == 0 ? 1 : 0).toArray();
            world.allreduce(Span.of(wins), Reduction.SUM);
            assertThat(wins).containsOnly(1);
        });
    }
}
