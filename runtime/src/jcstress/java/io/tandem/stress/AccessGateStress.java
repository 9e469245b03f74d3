package io.tandem.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tandem.transport.internal.host.AccessGate;
import java.lang.foreign.MemorySegment;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Once a rank has shut its gate, no peer writes to its memory. */
@JCStressTest
@State
@Outcome(
        id = {"0, 0", "1, 1"},
        expect = ACCEPTABLE,
        desc = "the write was refused, or was over when shut returned")
public class AccessGateStress {
    private final AccessGate gate =
            new AccessGate(MemorySegment.ofArray(new long[1]), MemorySegment.ofArray(new long[1]), 1);
    private int memory;

    @Actor
    public void peer() {
        if (gate.enter()) {
            memory = 1;
            gate.leave();
        }
    }

    @Actor
    public void owner(II_Result result) {
        while (!gate.shut()) {
            Thread.onSpinWait();
        }
        result.r1 = memory;
    }

    @Arbiter
    public void afterwards(II_Result result) {
        result.r2 = memory;
    }
}
