package io.tandem;

import static io.tandem.Reduction.LOGICAL_AND;
import static io.tandem.Reduction.LOGICAL_OR;
import static io.tandem.Reduction.MAX;
import static io.tandem.Reduction.SUM;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScalarReductionsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4})
    void oneValueReducesAsASpanOfItDoes(int ranks) {
        Tandem.runLocal(ranks, session -> {
            Communicator world = session.world();
            int mine = world.rank() + 1;
            int total = ranks * (ranks + 1) / 2;
            int before = mine * (mine - 1) / 2;
            int atRoot = mine == ranks ? total : mine;
            long large = 1L << 40;

            assertThat(world.allreduce(mine, SUM)).isEqualTo(total);
            assertThat(world.allreduce(mine * large, SUM)).isEqualTo(total * large);
            assertThat(world.allreduce(mine / 2.0, MAX)).isEqualTo(ranks / 2.0);
            assertThat(world.allreduce(mine == 1, LOGICAL_OR)).isTrue();
            assertThat(world.allreduce(mine == 1, LOGICAL_AND)).isEqualTo(ranks == 1);
            assertThat(world.allreduce(mine, Reduction.ofInts((_, right) -> right, false)))
                    .isEqualTo(ranks);

            assertThat(world.reduce(mine, SUM, ranks - 1)).isEqualTo(atRoot);
            assertThat(world.reduce(mine * large, SUM, ranks - 1)).isEqualTo(atRoot * large);
            assertThat(world.reduce(mine / 2.0, SUM, ranks - 1)).isEqualTo(atRoot / 2.0);

            assertThat(world.scan(mine, SUM)).isEqualTo(before + mine);
            assertThat(world.scan(mine * large, SUM)).isEqualTo((before + mine) * large);
            assertThat(world.scan(mine / 2.0, SUM)).isEqualTo((before + mine) / 2.0);

            assertThat(world.exscan(mine, SUM)).isEqualTo(before);
            assertThat(world.exscan(mine * large, SUM)).isEqualTo(before * large);
            assertThat(world.exscan(mine / 2.0, SUM)).isEqualTo(before / 2.0);
        });
    }
}
