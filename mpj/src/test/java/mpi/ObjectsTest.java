package mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ObjectsTest {
    record Task(String name, List<Integer> sizes) implements Serializable {}

    @Test
    void anySerializableArrivesAndAProbeCountsIt() {
        Task task = new Task("x".repeat(300_000), List.of(1, 2));
        Ranks.run(2, world -> {
            if (world.Rank() == 0) {
                world.Send(new Object[] {"skipped", task, null, task, new int[] {7}}, 1, 4, MPI.OBJECT, 1, 5);
                return;
            }
            Object[] into = new Object[world.Probe(0, MPI.ANY_TAG).Get_count(MPI.OBJECT)];
            Status status = world.Recv(into, 0, into.length, MPI.OBJECT, MPI.ANY_SOURCE, 5);
            assertThat(into).containsExactly(task, null, task, new int[] {7});
            assertThat(into[0]).isSameAs(into[2]);
            assertThat(status.count).isEqualTo(4);
        });
    }

    @Test
    void rowsReplaceTheReceiversAndLeaveThoseUnchanged() {
        Ranks.run(2, world -> {
            double[][] sent = Ranks.matrix(50, 2000, 1);
            sent[3] = null;
            sent[4] = new double[0];
            sent[5] = new double[140_000];
            if (world.Rank() == 0) {
                world.Ssend(sent, 0, 50, MPI.OBJECT, 1, 0);
                return;
            }
            double[][] into = new double[50][];
            double[] kept = new double[2000];
            into[0] = kept;
            into[3] = kept;
            world.Recv(into, 0, 50, MPI.OBJECT, 0, 0);
            assertThat(Arrays.deepEquals(into, sent)).isTrue();
            assertThat(kept).containsOnly(0);
        });
    }

    @Test
    void aPostedReceiveFreesABlockingSenderOfLargeRows() {
        Ranks.run(2, world -> {
            int peer = 1 - world.Rank();
            double[][] rows = Ranks.matrix(200, 4000, world.Rank());
            Request receive = world.Irecv(rows, 0, 200, MPI.OBJECT, peer, 0);
            world.Send(rows, 0, 200, MPI.OBJECT, peer, 0);
            assertThat(Request.Waitany(new Request[] {receive}).count).isEqualTo(200);
            Request send = world.Isend(rows, 0, 200, MPI.OBJECT, peer, 1);
            rows[199][0] = -1;
            world.Recv(rows, 0, 200, MPI.OBJECT, peer, 1);
            send.Wait();
            assertThat(Arrays.deepEquals(rows, Ranks.matrix(200, 4000, world.Rank())))
                    .isTrue();
        });
    }

    @Test
    void receivesMayEndInAnyOrderAndAfterTheirCommunicatorIsFreed() {
        Ranks.run(1, world -> {
            Intracomm copy = (Intracomm) world.clone();
            boolean[][] into = new boolean[2][];
            Request first = copy.Irecv(into, 0, 1, MPI.OBJECT, 0, 0);
            Request second = copy.Irecv(into, 1, 1, MPI.OBJECT, 0, 0);
            copy.Send(new boolean[][] {{true}}, 0, 1, MPI.OBJECT, 0, 0);
            copy.Send(new boolean[][] {{false, true}}, 0, 1, MPI.OBJECT, 0, 0);
            Request cancelled = copy.Irecv(into, 0, 1, MPI.OBJECT, 0, 1);
            cancelled.Cancel();
            copy.Free();
            second.Wait();
            first.Wait();
            assertThat(cancelled.Wait().Test_cancelled()).isTrue();
            assertThat(into).isDeepEqualTo(new boolean[][] {{true}, {false, true}});
        });
    }

    @Test
    void rowsOfManyPiecesCrossInBlockingCalls() {
        Ranks.run(3, world -> {
            int rank = world.Rank();
            double[][] rows = Ranks.matrix(21, 50_000, rank);
            world.Sendrecv_replace(rows, 0, 21, MPI.OBJECT, (rank + 1) % 3, 0, (rank + 2) % 3, 0);
            assertThat(Arrays.deepEquals(rows, Ranks.matrix(21, 50_000, (rank + 2) % 3)))
                    .isTrue();
            world.Alltoall(rows, 0, 7, MPI.OBJECT, rows, 0, 7, MPI.OBJECT);
            assertThat(rows[20]).isEqualTo(Ranks.matrix(21, 50_000, 1)[7 * rank + 6]);
        });
    }

    @Test
    void anInterruptedReceiveOrWaitLosesNoLaterMessage() {
        Ranks.run(1, world -> {
            String[] into = new String[2];
            Request posted = world.Irecv(into, 0, 1, MPI.OBJECT, 0, 0);
            Datatype gaps = Datatype.Vector(2, 1, 2, MPI.INT);
            Thread.currentThread().interrupt();
            assertThatThrownBy(posted::Wait).hasMessageContaining("interrupted");
            assertThatThrownBy(() -> world.Recv(into, 1, 1, MPI.OBJECT, 0, 1)).hasMessageContaining("interrupted");
            assertThatThrownBy(() -> world.Recv(new int[3], 0, 1, gaps, 0, 1)).hasMessageContaining("interrupted");
            assertThat(Thread.interrupted()).isTrue();
            world.Send(new String[] {"a"}, 0, 1, MPI.OBJECT, 0, 0);
            world.Send(new String[] {"b"}, 0, 1, MPI.OBJECT, 0, 1);
            posted.Wait();
            world.Recv(into, 1, 1, MPI.OBJECT, 0, 1);
            assertThat(into).containsExactly("a", "b");
        });
    }

    @Test
    void derivedTypesPickObjects() {
        Ranks.run(1, world -> {
            Integer[] all = new Integer[600];
            Arrays.setAll(all, i -> i);
            Object[] into = new Object[4];
            world.Sendrecv(
                    all,
                    2,
                    1,
                    Datatype.Vector(3, 1, 290, MPI.OBJECT),
                    0,
                    0,
                    into,
                    0,
                    1,
                    Datatype.Indexed(new int[] {1, 2}, new int[] {3, 0}, MPI.OBJECT),
                    0,
                    0);
            assertThat(into).containsExactly(292, 582, null, 2);
        });
    }

    @Test
    void aRefusedMessageNamesItsCauseAndFreesItsSender() {
        Ranks.run(2, world -> {
            if (world.Rank() == 0) {
                assertThatThrownBy(() -> world.Send(new Object[] {new Object()}, 0, 1, MPI.OBJECT, 1, 0))
                        .hasMessageContaining("NotSerializableException: java.lang.Object");
                world.Send(Ranks.matrix(3, 100_000, 0), 0, 3, MPI.OBJECT, 1, 0);
                world.Send(new String[] {"a"}, 0, 1, MPI.OBJECT, 1, 0);
                world.Send(new String[] {"a"}, 0, 1, MPI.OBJECT, 1, 0);
                world.Send(new int[3], 0, 3, MPI.INT, 1, 0);
                return;
            }
            assertThatThrownBy(() -> world.Recv(new double[2][], 0, 2, MPI.OBJECT, 0, 0))
                    .hasMessageContaining("more objects than the 2");
            assertThatThrownBy(() -> world.Recv(new Task[1], 0, 1, MPI.OBJECT, 0, 0))
                    .hasMessageContaining("cannot hold the java.lang.String");
            assertThatThrownBy(() -> world.Recv(new int[999], 0, 999, MPI.INT, 0, 0))
                    .isInstanceOf(MPIException.class);
            assertThatThrownBy(() -> world.Recv(new Object[1], 0, 1, MPI.OBJECT, 0, 0))
                    .hasMessageContaining("primitives were sent");
        });
    }
}
