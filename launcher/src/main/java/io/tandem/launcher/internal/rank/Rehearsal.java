package io.tandem.launcher.internal.rank;

import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;

/** The job that {@code bin/tandem} records for the JDK's start-up cache. It uses the classes that most jobs use. */
final class Rehearsal {
    private Rehearsal() {}

    static void main() {
        try (Session session = Tandem.open()) {
            double[] sum = {session.rank()};
            session.world().allreduce(Span.of(sum), Reduction.SUM);
            session.world().barrier();
            System.out.printf("rank %d has %.1f%n", session.rank(), sum[0]);
        }
    }
}
