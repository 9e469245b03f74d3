package io.tandem.cannon.internal.shift;

import static io.tandem.cannon.Field.REAL;
import static io.tandem.cannon.Precision.DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.ProgressPolicy;
import io.tandem.Tandem;
import io.tandem.cannon.Field;
import io.tandem.cannon.internal.experiment.StepExperiment;
import io.tandem.cannon.internal.kernel.Block;
import java.lang.foreign.Arena;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ShiftTest {
    @ParameterizedTest
    @CsvSource({"1, 3, 0, 0", "2, 2, 1, 2", "3, 3, 2, 2", "3, 6, 1.5, 1.5", "2, 6, 1, 1.3333333333333333"})
    void panelsInTransitComeFromThePoolAndTakeAtMostTwoShares(int ranks, int panels, double onFirst, double onOthers) {
        Tandem.runLocal(ranks, session -> {
            long depth = 60;
            long shareBytes = Block.byteSize(REAL, DOUBLE, 16_384, depth / ranks);
            Block own =
                    Block.dense(Arena.ofAuto().allocate(shareBytes, Double.BYTES), REAL, DOUBLE, 16_384, depth / ranks);
            try (Ring ring = new Ring(session.world(), own, Ring.Cut.COLUMNS, depth, panels, 0)) {
                ring.acquireSlots();
                assertThat(session.pool().statistics().lentBytes())
                        .isEqualTo(Math.round((session.rank() == 0 ? onFirst : onOthers) * (double) shareBytes))
                        .isLessThanOrEqualTo((long) Ring.bytesInTransit(ranks, panels, depth, 16_384, REAL, DOUBLE));
            }
            assertThat(session.pool().statistics().lentBytes()).isZero();
        });
    }

    @Test
    void smallPanelsLeaveThePoolUntouched() {
        Tandem.runLocal(2, session -> {
            Block own = Block.dense(Arena.ofAuto().allocate(800, Double.BYTES), REAL, DOUBLE, 10, 10);
            try (Ring ring = new Ring(session.world(), own, Ring.Cut.COLUMNS, 20, 2, 0)) {
                ring.acquireSlots();
                assertThat(session.pool().statistics().lentBytes()).isZero();
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Field.class)
    void everyPartOfTheExperimentGivesAVerifiedResult(Field field) {
        Tandem.builder().progress(ProgressPolicy.caller()).runLocal(3, session -> {
            try (StepExperiment step = new StepExperiment(session.world(), 300, 40, 9, field, 2)) {
                assertThat(step.shiftedBytes()).isEqualTo(300L * 40 * 8 * field.width());
                for (Runnable part : new Runnable[] {step::shift, step::multiply, step::both, step::bothUnattended}) {
                    part.run();
                    step.verify();
                }
            }
        });
    }
}
