package io.tandem.bench.internal.measure;

import io.tandem.Communicator;

/** A workload that starts after a barrier. Without one, a root could run many operations ahead of its receivers. */
interface Collective extends Workload {
    Communicator ranks();

    @Override
    default void align() {
        ranks().barrier();
    }
}
