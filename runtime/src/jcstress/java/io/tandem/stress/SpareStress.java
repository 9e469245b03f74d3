package io.tandem.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tandem.internal.drive.Spare;
import java.lang.invoke.VarHandle;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Two threads that reuse one object never have it at once, and each sees what the last left in it. */
@JCStressTest
@State
@Outcome(
        id = {"1, 1", "1, 2", "2, 1"},
        expect = ACCEPTABLE,
        desc = "an object each, or the same one if one thread runs both")
public class SpareStress {
    private static final int IN_USE = -100;

    private final Spare<int[]> spare = new Spare<>(() -> new int[1]);

    public SpareStress() {
        spare.giveBack(new int[1]);
    }

    @Actor
    public void one(II_Result result) {
        result.r1 = use();
    }

    @Actor
    public void other(II_Result result) {
        result.r2 = use();
    }

    private int use() {
        int[] uses = spare.take();
        int count = uses[0] + 1;
        uses[0] = IN_USE;
        VarHandle.fullFence();
        uses[0] = count;
        spare.giveBack(uses);
        return count;
    }
}
