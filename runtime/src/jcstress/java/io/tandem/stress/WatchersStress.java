package io.tandem.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tandem.internal.drive.Watchers;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A thread that starts to watch against one that signals, or stops watching. */
public class WatchersStress {
    static final class Flag extends Watchers {
        private volatile boolean raised;

        void raise() {
            raised = true;
            signalWatchers();
        }

        @Override
        public boolean isReady() {
            return raised;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "false, false", expect = FORBIDDEN, desc = "the watcher would sleep for ever")
    @Outcome(expect = ACCEPTABLE)
    public static class AWatcherSeesTheNewsOrIsSignalled {
        private final Flag flag = new Flag();

        @Actor
        public void watcher(ZZ_Result result) {
            flag.watch(() -> result.r1 = true);
            result.r2 = flag.isReady();
        }

        @Actor
        public void signaller() {
            flag.raise();
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "only the watcher that stayed")
    public static class OneWatchersLeavingDropsNoOther {
        private final Flag flag = new Flag();
        private int signals;

        @Actor
        public void stays() {
            flag.watch(() -> signals += 1);
        }

        @Actor
        public void leaves() {
            Runnable signal = () -> signals += 10;
            flag.watch(signal);
            flag.unwatch(signal);
        }

        @Arbiter
        public void afterwards(I_Result result) {
            flag.raise();
            result.r1 = signals;
        }
    }
}
