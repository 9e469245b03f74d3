package io.tandem.internal.data;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A pool buffer that is closed while an operation starts goes back once, and never under that operation. */
@JCStressTest
@State
@Outcome(id = "0, 1", expect = ACCEPTABLE)
public class LeaseStress {
    private final AtomicInteger givenBack = new AtomicInteger();
    private final Lease lease = new Lease(givenBack::incrementAndGet);

    @Actor
    public void operation(II_Result result) {
        try {
            lease.retain();
        } catch (IllegalStateException closedFirst) {
            return;
        }
        result.r1 = givenBack.get();
        lease.release();
    }

    @Actor
    public void borrower() {
        lease.close();
    }

    @Arbiter
    public void afterwards(II_Result result) {
        result.r2 = givenBack.get();
    }
}
