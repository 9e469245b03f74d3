package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** One rank's view of an intercommunicator between world ranks 0 and 1, the small group, and 2 to 4. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Side(Intracomm world, int me, boolean small, int[] others) {
    /** Returns how this rank names the root that has a world rank. */
    int root(int worldRank) {
        if (small == (worldRank < 2)) {
            return me == worldRank ? MPI.ROOT : MPI.PROC_NULL;
        }
        return worldRank - others[0];
    }

    int[] ones() {
        return IntStream.of(others).map(_ -> 1).toArray();
    }

    int[] backwards() {
        return IntStream.range(0, others.length).map(i -> others.length - 1 - i).toArray();
    }

    int[] othersBackwards() {
        return IntStream.of(backwards()).map(i -> others[i]).toArray();
    }

    interface Body {
        void run(Side side, Intercomm inter) throws Exception;
    }

    static void onBothSides(Body body) throws MPIException {
        onRanks(5, (world, me) -> {
            boolean small = me < 2;
            Intercomm inter = world.createIntercomm(world.split(small ? 0 : 1, 0), 1, small ? 3 : 1, 7);
            body.run(new Side(world, me, small, small ? new int[] {2, 3, 4} : new int[] {0, 1}), inter);
            inter.disconnect();
            assertThat(inter.isNull()).isTrue();
            assertFails(MPI.ERR_COMM, inter::getRemoteSize);
            assertFails(MPI.ERR_COMM, inter::barrier);
        });
    }
}
