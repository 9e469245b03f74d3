package io.tandem.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A ring's writer against its reader. Any outcome that is not listed fails. */
public class RingStress {
    @JCStressTest
    @State
    @Outcome(
            id = {"0", "1"},
            expect = ACCEPTABLE,
            desc = "nothing, or the whole frame")
    public static class AFrameIsSeenWholeOrNotAtAll {
        private final TinyRing ring = new TinyRing();

        @Actor
        public void writer() {
            ring.write(1);
        }

        @Actor
        public void reader(I_Result result) {
            result.r1 = ring.read();
        }
    }

    @JCStressTest
    @State
    @Outcome(
            id = {"2, 0", "2, 3"},
            expect = ACCEPTABLE,
            desc = "the old frame whole, and then nothing or the new one")
    public static class WrappingOverwritesOnlyWhatWasRead {
        private final TinyRing ring = new TinyRing().filled();

        @Actor
        public void writer() {
            int tries = 100;
            while (tries > 0 && !ring.write(3)) {
                tries--;
            }
        }

        @Actor
        public void reader(II_Result result) {
            result.r1 = ring.read();
            for (int tries = 0; tries < 100 && result.r2 == 0; tries++) {
                result.r2 = ring.read();
            }
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "true, false", expect = FORBIDDEN, desc = "the writer sleeps and nobody wakes it")
    @Outcome(expect = ACCEPTABLE)
    public static class AWriterNeverSleepsThroughNewRoom {
        private final TinyRing ring = new TinyRing().filled();

        @Actor
        public void writer(ZZ_Result result) {
            result.r1 = !ring.write(3) && ring.writer.prepareToSleep();
        }

        @Actor
        public void reader(ZZ_Result result) {
            ring.read();
            result.r2 = ring.rung;
        }
    }

    @JCStressTest
    @State
    @Outcome(
            id = {"2, 0", "2, 3"},
            expect = ACCEPTABLE,
            desc = "the old frame whole, and then nothing or both pieces of the new one")
    public static class TheLaneTakesAFrameWholeThoughItsPiecesComeOneByOne {
        private final TinyRing ring = new TinyRing().filled();

        @Actor
        public void writer() {
            int tries = 100;
            while (tries > 0 && !ring.write(3)) {
                tries--;
            }
        }

        @Actor
        public void reader(II_Result result) {
            result.r1 = ring.take();
            for (int tries = 0; tries < 100 && result.r2 == 0; tries++) {
                result.r2 = ring.take();
            }
        }
    }
}
