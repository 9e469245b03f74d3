package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Reduction;
import io.tandem.Span;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Request;
import org.junit.jupiter.api.Test;

class CommunicatorTest {
    @Test
    void duplicatesHaveTheirOwnMessagesAndInheritAllButTheName() throws Exception {
        onRanks(3, (comm, rank) -> {
            int key = Comm.createKeyval();
            comm.setAttr(key, "inherited");
            comm.setName("original");
            comm.setInfo(hint("old"));
            Request stray = comm.iSend(null, 0, MPI.INT, rank, 0);
            comm.probe(rank, 0);
            Comm general = comm;
            Comm started = general.iDup();
            Intracomm alsoStarted = comm.iDup();
            Request.waitAll(new Request[] {started.getRequest(), alsoStarted.getRequest()});
            for (Comm copy : List.of(started, alsoStarted, comm.dup(), general.dup(), comm.clone(), general.clone())) {
                assertThat(Comm.compare(comm, copy)).isEqualTo(MPI.CONGRUENT);
                assertThat(copy.iProbe(rank, 0)).isNull();
                assertThat(copy.getAttr(key)).isEqualTo("inherited");
                assertThat(copy.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
                assertThat(copy.getInfo().get("old")).isEqualTo("true");
                assertThat(copy.getName()).isEmpty();
                assertThat(copy.isInter()).isFalse();
                copy.disconnect();
                assertThat(copy.isNull()).isTrue();
                assertFails(MPI.ERR_COMM, copy::getRank);
            }
            for (Comm copy : List.of(comm.dupWithInfo(hint("new")), general.dupWithInfo(hint("new")))) {
                assertThat(List.of(copy.getInfo().size(), copy.getInfo().getKey(0)))
                        .containsExactly(1, "new");
                assertThat(copy.getRequest()).isNull();
            }
            assertThat(comm.getName()).isEqualTo("original");
            comm.recv(null, 0, MPI.INT, rank, 0);
            stray.waitFor();
        });
    }

    @Test
    void operationsUnderWayOutliveTheirCommunicatorAndDatatype() throws Exception {
        onRanks(3, (comm, rank) -> {
            Intracomm copy = comm.dup();
            Datatype block = Ranks.committed(Datatype.createContiguous(100_000, MPI.INT));
            int[] out = new int[100_000];
            int[] in = new int[100_000];
            int[] sum = {rank};
            out[99_999] = rank;
            Request[] requests = {
                copy.iSend(out, 1, block, (rank + 1) % 3, 0), copy.iAllReduce(sum, 1, MPI.INT, MPI.SUM), null
            };
            Message message = new Message();
            message.mProbe(MPI.ANY_SOURCE, 0, copy);
            copy.free();
            requests[2] = message.imRecv(in, 1, block);
            block.free();
            Request.waitAll(requests);
            assertThat(List.of(in[99_999], sum[0])).containsExactly((rank + 2) % 3, 3);
        });
    }

    @Test
    void splitOrdersByKeyAndLeavesUndefinedOut() throws Exception {
        onRanks(5, (comm, rank) -> {
            Intracomm part = comm.split(rank == 2 ? MPI.UNDEFINED : rank % 2, -rank);
            assertThat(part.isNull()).isEqualTo(rank == 2);
            if (rank != 2) {
                assertThat(worldRanks(part.getGroup(), comm))
                        .isEqualTo(rank % 2 == 0 ? new int[] {4, 0} : new int[] {3, 1});
                assertThat(Comm.compare(comm, part)).isEqualTo(MPI.UNEQUAL);
                assertThat(part.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
                part.free();
            }
            assertThat(Comm.compare(comm, comm.split(0, -rank))).isEqualTo(MPI.SIMILAR);
            assertThat(Comm.compare(comm, Intracomm.of(comm.toCommunicator()))).isEqualTo(MPI.IDENT);
            Intracomm host = comm.splitType(rank == 0 ? MPI.UNDEFINED : Comm.TYPE_SHARED, -rank, MPI.INFO_NULL);
            assertThat(host.isNull() ? 4 : host.getRank()).isEqualTo(4 - rank);
            assertFails(MPI.ERR_ARG, () -> comm.split(-1, 0));
            assertFails(MPI.ERR_ARG, () -> comm.splitType(99, 0, MPI.INFO_NULL));
        });
    }

    @Test
    void createTakesDisjointGroupsAndCreateGroupOnlyItsMembers() throws Exception {
        onRanks(5, (comm, rank) -> {
            int[] members = rank == 2 ? new int[0] : rank < 2 ? new int[] {1, 0} : new int[] {3, 4};
            Group group = comm.getGroup().incl(members);
            Intracomm created = comm.create(group);
            assertThat(created.isNull()).isEqualTo(rank == 2);
            assertThat(comm.createGroup(MPI.GROUP_EMPTY, 0).isNull()).isTrue();
            if (rank != 2) {
                for (Comm made : List.of(created, comm.createGroup(group, 7))) {
                    int[] ranks = new int[2];
                    made.allGather(new int[] {rank}, 1, MPI.INT, ranks, 1, MPI.INT);
                    assertThat(ranks).isEqualTo(members);
                }
                assertFails(MPI.ERR_GROUP, () -> created.create(comm.getGroup()));
                assertFails(MPI.ERR_TAG, () -> comm.createGroup(group, -1));
            }
        });
    }

    @Test
    void groupsKeepTheStandardsOrder() throws Exception {
        onRanks(5, (comm, rank) -> {
            Group all = comm.getGroup();
            Group some = all.incl(new int[] {4, 1, 2});
            Group evens = all.rangeIncl(new int[][] {{0, 5, 2}});
            assertThat(some.getRank()).isEqualTo(new int[] {MPI.UNDEFINED, 1, 2, MPI.UNDEFINED, 0}[rank]);
            assertThat(worldRanks(Group.union(some, evens), comm)).containsExactly(4, 1, 2, 0);
            assertThat(worldRanks(Group.intersection(some, evens), comm)).containsExactly(4, 2);
            assertThat(worldRanks(Group.difference(evens, some), comm)).containsExactly(0);
            assertThat(worldRanks(some.excl(new int[] {1}), comm)).containsExactly(4, 2);
            assertThat(worldRanks(all.rangeIncl(new int[][] {{4, 0, -3}, {2, 2, 9}}), comm))
                    .containsExactly(4, 1, 2);
            assertThat(worldRanks(all.rangeExcl(new int[][] {{4, 0, -3}}), comm))
                    .containsExactly(0, 2, 3);
            assertThat(Group.translateRanks(all, new int[] {0, 4, MPI.PROC_NULL}, some))
                    .containsExactly(MPI.UNDEFINED, 0, MPI.PROC_NULL);
            assertThat(Group.compare(Group.difference(some, all), MPI.GROUP_EMPTY))
                    .isEqualTo(MPI.IDENT);
            assertThat(Group.compare(some, Group.intersection(all, some))).isEqualTo(MPI.SIMILAR);
            assertThat(Group.compare(some, evens)).isEqualTo(MPI.UNEQUAL);
            assertThat(MPI.GROUP_EMPTY.getRank()).isEqualTo(MPI.UNDEFINED);
            assertThat(Group.union(MPI.GROUP_EMPTY, all).getRank()).isEqualTo(rank);
            assertFails(MPI.ERR_RANK, () -> all.incl(new int[] {1, 1}));
            assertFails(MPI.ERR_RANK, () -> all.excl(new int[] {5}));
            assertFails(MPI.ERR_RANK, () -> all.rangeIncl(new int[][] {{0, 4, 0}}));
            assertFails(MPI.ERR_RANK, () -> all.rangeIncl(new int[][] {{0, 4, -1}}));
            all.free();
            assertThat(all.isNull()).isTrue();
            assertFails(MPI.ERR_GROUP, all::getSize);
            assertThat(comm.getGroup().getSize()).isEqualTo(5);
        });
    }

    @Test
    void attributesAreCopiesUnderKeysOfTheRightKind() throws Exception {
        onRanks(1, (comm, _) -> {
            int key = Comm.createKeyval();
            int[] value = {1};
            assertThat(comm.getAttr(key)).isNull();
            comm.setAttr(key, value);
            value[0] = 2;
            assertThat(comm.getAttr(key)).isEqualTo(new int[] {1});
            assertThat(comm.split(0, 0).getAttr(key)).isNull();
            assertFails(MPI.ERR_ARG, () -> comm.setAttr(key, new Object()));
            assertFails(MPI.ERR_KEYVAL, () -> MPI.INT.setAttr(key, 1));
            assertFails(MPI.ERR_KEYVAL, () -> comm.setAttr(MPI.TAG_UB, 1));
            assertFails(MPI.ERR_KEYVAL, () -> comm.getAttr(MPI.KEYVAL_INVALID));
            Comm.freeKeyval(key);
            comm.deleteAttr(key);
            assertFails(MPI.ERR_KEYVAL, () -> comm.getAttr(key));
            assertFails(MPI.ERR_KEYVAL, () -> Comm.freeKeyval(key));
        });
    }

    @Test
    void predefinedAttributesDescribeTheJob() throws Exception {
        onRanks(3, (comm, _) -> {
            assertThat(comm.getAttr(MPI.TAG_UB)).isEqualTo(Integer.MAX_VALUE);
            assertThat(comm.getAttr(MPI.HOST)).isEqualTo(MPI.PROC_NULL);
            assertThat(comm.getAttr(MPI.IO)).isEqualTo(MPI.ANY_SOURCE);
            assertThat(comm.getAttr(MPI.WTIME_IS_GLOBAL)).isEqualTo(false);
            assertThat(comm.getAttr(MPI.APPNUM)).isEqualTo(0);
            assertThat(comm.getAttr(MPI.LASTUSEDCODE)).isEqualTo(MPI.ERR_LASTCODE);
            assertThat(comm.getAttr(MPI.UNIVERSE_SIZE)).isEqualTo(3);
        });
    }

    @Test
    void nativeCallsMeetTranslatedOnes() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] sum = {rank};
            if (rank == 0) {
                comm.toCommunicator().allreduce(Span.of(sum), Reduction.SUM);
            } else {
                comm.allReduce(sum, 1, MPI.INT, MPI.SUM);
            }
            assertThat(sum).containsExactly(3);
        });
    }

    static Info hint(String key) throws MPIException {
        Info info = new Info();
        info.set(key, "true");
        return info;
    }

    private static int[] worldRanks(Group group, Comm world) throws MPIException {
        return Group.translateRanks(group, IntStream.range(0, group.getSize()).toArray(), world.getGroup());
    }
}
