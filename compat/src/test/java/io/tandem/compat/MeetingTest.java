package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import org.junit.jupiter.api.Test;

/** What needs no second job. Spawning and connecting are tested under the launcher. */
class MeetingTest {
    @Test
    void aJobThatNobodySpawnedHasANullParent() throws Exception {
        Ranks.initialize();
        assertThat(Intercomm.getParent().isNull()).isTrue();
        assertFails(MPI.ERR_COMM, Intercomm.getParent()::getRemoteSize);
    }

    @Test
    void aSpawnThatFailsDoesSoOnEveryRank() throws Exception {
        onRanks(2, (comm, rank) -> {
            int[] codes = new int[2];
            assertFails(MPI.ERR_SPAWN, () -> comm.spawn("Worker", null, 2, MPI.INFO_NULL, 1, codes));
            assertThat(codes).containsOnly(MPI.ERR_SPAWN);
            assertFails(MPI.ERR_ROOT, () -> comm.spawn("Worker", null, 2, MPI.INFO_NULL, 2, null));

            int atRoot = rank == 1 ? MPI.ERR_ARG : MPI.ERR_SPAWN;
            assertFails(atRoot, () -> comm.spawn(null, null, 1, MPI.INFO_NULL, 1, null));
            assertFails(atRoot, () -> comm.spawn("/usr/bin/java", null, 1, MPI.INFO_NULL, 1, null));
            assertFails(atRoot, () -> comm.spawn("Worker", new String[] {null}, 1, MPI.INFO_NULL, 1, null));
            assertFails(atRoot, () -> comm.spawn("Worker", null, 0, MPI.INFO_NULL, 1, null));
            assertFails(atRoot, () -> comm.spawn("Worker", null, -1, MPI.INFO_NULL, 1, null));
            assertFails(atRoot, () -> comm.spawnMultiple(new String[] {"A", "B"}, null, new int[1], null, 1, null));
        });
    }

    @Test
    void aWrongPortFailsEveryRank() throws Exception {
        onRanks(2, (comm, _) -> {
            assertFails(MPI.ERR_PORT, () -> comm.accept("no port", 0));
            assertFails(MPI.ERR_PORT, () -> comm.accept(null, MPI.INFO_NULL, 0));
            assertFails(MPI.ERR_PORT, () -> comm.connect("no port", 1));
            assertFails(MPI.ERR_PORT, () -> comm.connect(null, MPI.INFO_NULL, 1));
        });
    }

    @Test
    void aLeadersMistakeFailsItsGroupAndOnlyLeadersNeedTheBridge() throws Exception {
        onRanks(4, (comm, rank) -> {
            Intracomm half = comm.split(rank / 2, 0);
            Intracomm leaders = comm.split(rank % 2 == 0 ? 0 : MPI.UNDEFINED, 0);
            boolean leads = !leaders.isNull();
            assertFails(MPI.ERR_RANK, () -> leaders.createIntercomm(half, 2, 0, 0));
            assertFails(leads ? MPI.ERR_RANK : MPI.ERR_ARG, () -> leaders.createIntercomm(half, 0, 2, 0));
            assertFails(leads ? MPI.ERR_TAG : MPI.ERR_ARG, () -> leaders.createIntercomm(half, 0, 0, -1));
            assertFails(leads ? MPI.ERR_ARG : MPI.ERR_COMM, () -> leaders.createIntercomm(half, 1, 0, 0));

            assertThat(leaders.createIntercomm(half, 0, 1 - rank / 2, 0).getRemoteSize())
                    .isEqualTo(2);
        });
    }

    @Test
    void aJobWithoutASecretHasNeitherPortsNorNames() throws Exception {
        Ranks.initialize();
        assertFails(MPI.ERR_PORT, Intracomm::openPort);
        assertFails(MPI.ERR_PORT, () -> Intracomm.openPort(new Info()));
        assertFails(MPI.ERR_PORT, () -> Intracomm.closePort("port"));
        assertFails(MPI.ERR_SERVICE, () -> Intracomm.publishName("sums", "port"));
        assertFails(MPI.ERR_PORT, () -> Intracomm.publishName("sums", MPI.INFO_NULL, " "));
        assertFails(MPI.ERR_SERVICE, () -> Intracomm.unpublishName("sums", "port"));
        assertFails(MPI.ERR_ARG, () -> Intracomm.unpublishName(null, MPI.INFO_NULL, "port"));
        assertFails(MPI.ERR_NAME, () -> Intracomm.lookupName("sums"));
        assertFails(MPI.ERR_ARG, () -> Intracomm.lookupName(null, MPI.INFO_NULL));
    }
}
