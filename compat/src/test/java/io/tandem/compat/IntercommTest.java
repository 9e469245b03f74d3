package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.committed;
import static io.tandem.compat.Side.onBothSides;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.UserFunction;
import mpi.Win;
import org.junit.jupiter.api.Test;

class IntercommTest {
    private static final Datatype INT = MPI.INT;

    @Test
    void itKnowsBothGroupsAndCanBeCopiedAndMerged() throws Exception {
        onBothSides((side, inter) -> {
            assertThat(inter.isInter()).isTrue();
            assertThat(inter.getTopology()).isEqualTo(MPI.UNDEFINED);
            assertThat(inter.getRank()).isEqualTo(side.small() ? side.me() : side.me() - 2);
            assertThat(inter.getGroup().getRank()).isEqualTo(inter.getRank());
            assertThat(inter.getSize()).isEqualTo(5 - side.others().length);
            assertThat(inter.getRemoteSize()).isEqualTo(side.others().length);
            assertThat(Group.compare(
                            inter.getRemoteGroup(), side.world().getGroup().incl(side.others())))
                    .isEqualTo(MPI.IDENT);
            assertThat(inter.getRemoteGroup().getRank()).isEqualTo(MPI.UNDEFINED);

            int key = Comm.createKeyval();
            inter.setAttr(key, "kept");
            Intercomm started = inter.iDup();
            started.getRequest().waitFor();
            for (Intercomm copy :
                    new Intercomm[] {started, inter.dup(), inter.dupWithInfo(new Info()), inter.clone()}) {
                assertThat(Comm.compare(inter, copy)).isEqualTo(MPI.CONGRUENT);
                assertThat(copy.getAttr(key)).isEqualTo("kept");
                assertThat(copy.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
                copy.barrier();
                copy.free();
            }
            assertThat(Comm.compare(inter, Intercomm.of(inter.toIntercommunicator())))
                    .isEqualTo(MPI.IDENT);
            Intracomm local = side.world().split(side.small() ? 0 : 1, side.small() ? 0 : -side.me());
            assertThat(Comm.compare(inter, local)).isEqualTo(MPI.UNEQUAL);
            assertThat(Comm.compare(inter, inter.createIntercomm(local, 0, side.small() ? 2 : 0, 0)))
                    .isEqualTo(MPI.SIMILAR);
            assertThat(inter.merge(side.small()).getRank()).isEqualTo((side.me() + 3) % 5);
        });
    }

    @Test
    void aMessageNamesARankOfTheOtherGroup() throws Exception {
        onBothSides((side, inter) -> {
            int[] value = {side.me()};
            int peers = side.others().length;
            for (int peer = 0; peer < peers; peer++) {
                Request synchronous = inter.isSend(value, 1, INT, peer, 0);
                inter.bSend(value, 1, INT, peer, 1);
                int[] got = new int[1];
                assertThat(inter.probe(peer, 0).getSource()).isEqualTo(peer);
                inter.recv(got, 1, INT, peer, 0);
                assertThat(got).containsExactly(side.others()[peer]);
                synchronous.waitFor();
                assertThat(inter.sendRecvReplace(got, 1, INT, peer, 2, peer, 2).getSource())
                        .isEqualTo(peer);
                assertThat(got).containsExactly(side.me());
            }
            for (int peer = 0; peer < peers; peer++) {
                Message message = new Message();
                int source = message.mProbe(MPI.ANY_SOURCE, 1, inter).getSource();
                message.mRecv(value, 1, INT);
                assertThat(value).containsExactly(side.others()[source]);
            }
            assertThat(inter.iRecv(value, 1, INT, MPI.PROC_NULL, 0).waitStatus().getSource())
                    .isEqualTo(MPI.PROC_NULL);
            assertFails(MPI.ERR_RANK, () -> inter.send(value, 1, INT, peers, 0));

            Intercomm copy = inter.dup();
            if (inter.getRank() == 1) {
                Prequest[] both = {
                    copy.sendInit(new int[] {side.me()}, 1, INT, 1, 0), copy.recvInit(value, 1, INT, 1, 0)
                };
                copy.free();
                Prequest.startAll(both);
                Request.waitAll(both);
                assertThat(value).containsExactly(side.others()[1]);
                both[0].free();
                both[1].free();
            }
        });
    }

    @Test
    void eachGroupReceivesWhatTheOtherSends() throws Exception {
        onBothSides((side, inter) -> {
            int[] mine = {side.me()};
            int[] ones = side.ones();
            int[] back = side.backwards();
            int[] room = new int[ones.length];
            int[] bytes = IntStream.of(back).map(i -> 4 * i).toArray();
            Datatype[] ints = IntStream.of(ones).mapToObj(_ -> INT).toArray(Datatype[]::new);
            int[] out =
                    IntStream.of(side.others()).map(to -> 10 * side.me() + to).toArray();
            int[] in = IntStream.of(side.others())
                    .map(from -> 10 * from + side.me())
                    .toArray();
            int[] outBack = IntStream.of(back).map(i -> out[i]).toArray();
            int[] inBack = IntStream.of(back).map(i -> in[i]).toArray();
            for (Form form : Form.values()) {
                inter.iBarrier().waitFor();
                assertThat(form.run(
                                mine,
                                room,
                                (s, r) -> inter.allGather(s, 1, INT, r, 1, INT),
                                (s, r) -> inter.iAllGather(s, 1, INT, r, 1, INT),
                                (s, r) -> inter.iAllGather(s, 1, INT, r, 1, INT)))
                        .isEqualTo(side.others());
                assertThat(form.run(
                                mine,
                                room,
                                (s, r) -> inter.allGatherv(s, 1, INT, r, ones, back, INT),
                                (s, r) -> inter.iAllGatherv(s, 1, INT, r, ones, back, INT),
                                (s, r) -> inter.iAllGatherv(s, 1, INT, r, ones, back, INT)))
                        .isEqualTo(side.othersBackwards());
                assertThat(form.run(
                                out,
                                room,
                                (s, r) -> inter.allToAll(s, 1, INT, r, 1, INT),
                                (s, r) -> inter.iAllToAll(s, 1, INT, r, 1, INT),
                                (s, r) -> inter.iAllToAll(s, 1, INT, r, 1, INT)))
                        .isEqualTo(in);
                assertThat(form.run(
                                outBack,
                                room,
                                (s, r) -> inter.allToAllv(s, ones, back, INT, r, ones, back, INT),
                                (s, r) -> inter.iAllToAllv(s, ones, back, INT, r, ones, back, INT),
                                (s, r) -> inter.iAllToAllv(s, ones, back, INT, r, ones, back, INT)))
                        .isEqualTo(inBack);
                assertThat(form.run(
                                outBack,
                                room,
                                (s, r) -> inter.allToAllw(s, ones, bytes, ints, r, ones, bytes, ints),
                                (s, r) -> inter.iAllToAllw(s, ones, bytes, ints, r, ones, bytes, ints),
                                (s, r) -> inter.iAllToAllw(s, ones, bytes, ints, r, ones, bytes, ints)))
                        .isEqualTo(inBack);
            }
            // Data may flow one way only.
            inter.allGather(mine, side.small() ? 1 : 0, INT, room, side.small() ? 0 : 1, INT);
            assertThat(room).isEqualTo(side.small() ? new int[3] : side.others());
        });
    }

    @Test
    void eachGroupGetsTheOthersReductionDealtByItsOwnSize() throws Exception {
        onBothSides((side, inter) -> {
            int[] vector = IntStream.range(0, 6).map(i -> side.me() + 100 * i).toArray();
            int[] sums = IntStream.range(0, 6)
                    .map(i -> IntStream.of(side.others())
                            .map(other -> other + 100 * i)
                            .sum())
                    .toArray();
            int each = 6 / inter.getSize();
            int[] counts = side.small() ? new int[] {5, 1} : new int[] {0, 2, 4};
            int rank = inter.getRank();
            int start = IntStream.of(counts).limit(rank).sum();
            for (Form form : Form.values()) {
                assertThat(form.run(
                                vector,
                                new int[6],
                                (s, r) -> inter.allReduce(s, r, 6, INT, MPI.SUM),
                                (s, r) -> inter.iAllReduce(s, r, 6, INT, MPI.SUM),
                                (s, r) -> inter.iAllReduce(s, r, 6, INT, MPI.SUM)))
                        .isEqualTo(sums);
                assertThat(form.run(
                                vector,
                                new int[each],
                                (s, r) -> inter.reduceScatterBlock(s, r, each, INT, MPI.SUM),
                                (s, r) -> inter.iReduceScatterBlock(s, r, each, INT, MPI.SUM),
                                (s, r) -> inter.iReduceScatterBlock(s, r, each, INT, MPI.SUM)))
                        .isEqualTo(IntStream.of(sums)
                                .skip((long) rank * each)
                                .limit(each)
                                .toArray());
                assertThat(form.run(
                                vector,
                                new int[counts[rank]],
                                (s, r) -> inter.reduceScatter(s, r, counts, INT, MPI.SUM),
                                (s, r) -> inter.iReduceScatter(s, r, counts, INT, MPI.SUM),
                                (s, r) -> inter.iReduceScatter(s, r, counts, INT, MPI.SUM)))
                        .isEqualTo(IntStream.of(sums)
                                .skip(start)
                                .limit(counts[rank])
                                .toArray());
            }
            inter.allReduce(vector, vector, 6, INT, MPI.SUM);
            assertThat(vector).isEqualTo(sums);
        });
    }

    @Test
    void aUsersFunctionCombinesInRankOrderOnOverlappingDataWithGaps() throws Exception {
        UserFunction digits = new UserFunction() {
            @Override
            public void call(Object inVec, Object inOutVec, int count, Datatype type) {
                for (int i = 0; i < 3 * count; i++) {
                    int[] right = (int[]) inOutVec;
                    right[i] = Integer.parseInt(((int[]) inVec)[i] + "" + right[i]);
                }
            }
        };
        onBothSides((side, inter) -> {
            int[] data = {side.me() + 1, 0, side.me() + 2};
            inter.allReduce(data, data, 1, committed(Datatype.createVector(2, 1, 2, INT)), new Op(digits, false));
            assertThat(data).isEqualTo(side.small() ? new int[] {345, 0, 456} : new int[] {12, 0, 23});
        });
    }

    @Test
    void whatItCannotDoIsRefused() throws Exception {
        onBothSides((side, inter) -> {
            int[] data = new int[3];
            assertFails(MPI.ERR_ROOT, () -> inter.bcast(data, 1, INT, side.others().length));
            assertFails(MPI.ERR_ROOT, () -> inter.bcast(data, 1, INT, -3));
            assertFails(MPI.ERR_ROOT, () -> side.world().bcast(data, 1, INT, MPI.ROOT));
            assertFails(MPI.ERR_ROOT, () -> side.world().reduce(data, 1, INT, MPI.SUM, MPI.PROC_NULL));
            assertFails(MPI.ERR_ARG, () -> inter.allReduce(data, 1, INT, MPI.SUM));
            assertFails(MPI.ERR_ARG, () -> inter.allGather(data, 1, INT));
            assertFails(MPI.ERR_TOPOLOGY, () -> inter.neighborAllGather(data, 1, INT, new int[3], 1, INT));
            assertFails(MPI.ERR_COMM, () -> new Win(MPI.INFO_NULL, inter));
            assertFails(MPI.ERR_COMM, inter::toCommunicator);
            assertFails(MPI.ERR_COMM, () -> side.world().createIntercomm(inter, 0, 0, 0));
        });
    }
}
