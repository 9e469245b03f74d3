package io.tandem.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tandem.transport.internal.ring.SleepFlag;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A rank that goes to sleep against those that write to it. */
public class SleepFlagStress {
    @JCStressTest
    @State
    @Outcome(id = "true, false", expect = FORBIDDEN, desc = "the reader sleeps and nobody wakes it")
    @Outcome(expect = ACCEPTABLE)
    public static class AReaderNeverSleepsThroughAFrame {
        private final TinyRing ring = new TinyRing();
        private final SleepFlag asleep = new SleepFlag(OffHeap.words(1));

        @Actor
        public void reader(ZZ_Result result) {
            asleep.raise();
            result.r1 = !ring.reader.hasCell();
        }

        @Actor
        public void writer(ZZ_Result result) {
            ring.write(1);
            result.r2 = asleep.claimWakeUp();
        }
    }

    @JCStressTest
    @State
    @Outcome(
            id = {"true, false", "false, true"},
            expect = ACCEPTABLE)
    public static class ExactlyOneWriterRingsTheDoorbell {
        private final SleepFlag asleep = new SleepFlag(OffHeap.words(1));

        public ExactlyOneWriterRingsTheDoorbell() {
            asleep.raise();
        }

        @Actor
        public void one(ZZ_Result result) {
            result.r1 = asleep.claimWakeUp();
        }

        @Actor
        public void other(ZZ_Result result) {
            result.r2 = asleep.claimWakeUp();
        }
    }
}
