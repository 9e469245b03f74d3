package io.tandem.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tandem.internal.drive.Baton;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.drive.Machine;
import io.tandem.internal.drive.Patience;
import io.tandem.internal.drive.Watchers;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** The hand-over of the engine between threads. */
public class BatonStress {
    /** Notes what is done to it, in plain fields where only the baton protects them. */
    static final class Recorder extends Watchers implements Machine {
        final Driver driver = new Driver(this, Patience.NONE);
        final Baton baton = driver.baton();
        int commands;
        boolean slept;
        volatile boolean woken;
        volatile boolean posted;
        private volatile boolean driven;

        @Override
        public int doWork(int looks) {
            driven = true;
            return 1;
        }

        @Override
        public boolean isReady() {
            return driven;
        }

        /** Lasts until the other thread has had its one chance to wake it. */
        @Override
        public void sleep(long timeoutNs) {
            slept = true;
            while (!posted) {
                Thread.onSpinWait();
            }
        }

        @Override
        public void wakeUp() {
            woken = true;
        }

        @Override
        public void ownerChanged() {}

        @Override
        public void crashed(Throwable cause) {
            throw new AssertionError(cause);
        }

        @Override
        public void resume() {}
    }

    @JCStressTest
    @State
    @Outcome(id = "2", expect = ACCEPTABLE)
    public static class CommandsRunOneAtATimeAndNoneIsLeftBehind {
        private final Recorder machine = new Recorder();

        @Actor
        public void one() {
            machine.driver.submit(() -> machine.commands++);
        }

        @Actor
        public void other() {
            machine.driver.submit(() -> machine.commands++);
        }

        @Arbiter
        public void afterwards(I_Result result) {
            result.r1 = machine.commands;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "12", expect = ACCEPTABLE)
    public static class OneThreadsCommandsKeepTheirOrderAcrossAHandOver {
        private final Recorder machine = new Recorder();

        @Actor
        public void caller() {
            machine.driver.submit(() -> machine.commands = 10 * machine.commands + 1);
            machine.driver.submit(() -> machine.commands = 10 * machine.commands + 2);
        }

        @Actor
        public void holder() {
            machine.driver.progress();
        }

        @Arbiter
        public void afterwards(I_Result result) {
            result.r1 = machine.commands;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "true, false", expect = FORBIDDEN, desc = "the holder sleeps and nobody wakes it")
    @Outcome(expect = ACCEPTABLE)
    public static class AHolderNeverSleepsThroughACommand {
        private final Recorder machine = new Recorder();

        @Actor
        public void holder() {
            machine.baton.sleepUnless(() -> false, Driver.FOREVER);
        }

        @Actor
        public void caller() {
            machine.baton.post(() -> {});
            machine.posted = true;
        }

        @Arbiter
        public void afterwards(ZZ_Result result) {
            result.r1 = machine.slept;
            result.r2 = machine.woken;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "true", expect = ACCEPTABLE)
    public static class AWaiterTakesOverFromAHolderThatLetsGo {
        private final Recorder machine = new Recorder();

        @Actor
        public void holder() {
            if (machine.baton.tryTake()) {
                machine.baton.release();
            }
        }

        @Actor
        public void waiter(Z_Result result) {
            result.r1 = machine.driver.await(machine, TimeUnit.SECONDS.toNanos(10)) == Driver.Outcome.READY;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "12", expect = ACCEPTABLE)
    public static class TheLaneNeverOvertakesItsThreadsEarlierCommand {
        private final Recorder machine = new Recorder();

        @Actor
        public void caller() {
            machine.driver.submit(() -> machine.commands = 10 * machine.commands + 1);
            while (!machine.driver.enter()) {
                Thread.onSpinWait();
            }
            machine.commands = 10 * machine.commands + 2;
            machine.driver.leave();
        }

        @Actor
        public void holder() {
            machine.driver.doWork();
        }

        @Arbiter
        public void afterwards(I_Result result) {
            result.r1 = machine.commands;
        }
    }
}
