package mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MessagesTest {
    @Test
    void aProbeFillsInTheCountAndTheType() {
        List<Datatype> types = List.of(MPI.BYTE, MPI.CHAR, MPI.INT, MPI.DOUBLE, MPI.OBJECT);
        Ranks.run(2, world -> {
            for (Datatype type : types) {
                for (int count : new int[] {7, 140_000}) {
                    Object values = type.base().newArray(count);
                    if (world.Rank() == 0) {
                        world.Send(values, 0, count, type, 1, 0);
                        continue;
                    }
                    assertThat(new Status[] {world.Probe(0, 0), world.Iprobe(MPI.ANY_SOURCE, MPI.ANY_TAG)})
                            .extracting("count", "numEls", "type")
                            .containsOnly(tuple(count, count, type.base().type));
                    world.Recv(values, 0, count, type, 0, 0);
                }
            }
        });
    }

    @Test
    void aReceiveMayNameMoreThanArrivesOrItsArrayHolds() {
        Ranks.run(2, world -> {
            if (world.Rank() == 0) {
                world.Send(new int[] {1, 2, 3, 4}, 1, 3, MPI.INT, 1, -1);
                world.Send(null, 0, 0, MPI.NULL, 1, Integer.MAX_VALUE);
                return;
            }
            assertThat(world.Probe(MPI.ANY_SOURCE, MPI.ANY_TAG).Get_count(MPI.INT))
                    .isEqualTo(3);
            int[] into = new int[6];
            Status status = world.Recv(into, 2, 100, MPI.INT, MPI.ANY_SOURCE, -1);
            assertThat(into).containsExactly(0, 0, 2, 3, 4, 0);
            assertThat(new int[] {status.source, status.tag, status.count, status.numEls})
                    .containsExactly(0, -1, 3, 3);
            assertThat(status.Get_count(MPI.INT2)).isEqualTo(MPI.UNDEFINED);
            assertThat(world.Recv(null, 0, 0, MPI.OBJECT, 0, MPI.ANY_TAG).tag).isEqualTo(Integer.MAX_VALUE);
            assertThat(world.Iprobe(0, MPI.ANY_TAG)).isNull();
        });
    }

    @Test
    void allRanksMaySendBeforeTheyReceive() {
        Ranks.run(2, world -> {
            int peer = 1 - world.Rank();
            double[] data = new double[16_000];
            for (int i = 0; i < 60; i++) {
                data[15_999] = i;
                world.Send(data, 0, data.length, MPI.DOUBLE, peer, 0);
            }
            for (int i = 0; i < 60; i++) {
                world.Recv(data, 0, data.length, MPI.DOUBLE, peer, 0);
                assertThat(data[15_999]).isEqualTo(i);
            }
        });
    }

    @Test
    void oneArrayServesASendAndAReceiveAtOnce() {
        Ranks.run(2, world -> {
            int peer = 1 - world.Rank();
            long[] data = new long[100_000];
            Arrays.fill(data, world.Rank());
            Request receive = world.Irecv(data, 0, data.length, MPI.LONG, peer, 0);
            world.Ssend(data, 0, data.length, MPI.LONG, peer, 0);
            world.Barrier();
            assertThat(Arrays.stream(data).distinct()).containsExactly((long) world.Rank());
            receive.Wait();
            world.Sendrecv_replace(data, 0, data.length, MPI.LONG, peer, 1, peer, 1);
            Request send = world.Isend(data, 0, data.length, MPI.LONG, peer, 2);
            Arrays.fill(data, -1);
            world.Recv(data, 0, data.length, MPI.LONG, peer, 2);
            send.Wait();
            assertThat(Arrays.stream(data).distinct()).containsExactly((long) peer);
        });
    }

    @Test
    void waitanyReportsEachRequestOnceAndLeavesTheArray() {
        Ranks.run(1, world -> {
            boolean[] into = new boolean[3];
            Request[] requests = {
                world.Irecv(into, 0, 1, MPI.BOOLEAN, 0, 0),
                null,
                MPI.REQUEST_NULL,
                world.Irecv(into, 2, 1, MPI.BOOLEAN, 0, 2)
            };
            assertThat(Request.Testany(requests)).isNull();
            world.Rsend(new boolean[] {true}, 0, 1, MPI.BOOLEAN, 0, 2);
            assertThat(Request.Testall(requests)).isNull();
            assertThat(Request.Waitany(requests).index).isEqualTo(3);
            assertThat(into).containsExactly(false, false, true);
            assertThat(requests[3].Is_null()).isTrue();
            assertThat(Request.Testsome(requests)).isEmpty();
            requests[0].Cancel();
            assertThat(Request.Waitsome(requests)).singleElement().matches(Status::Test_cancelled);
            assertThat(Request.Waitany(requests).index).isEqualTo(MPI.UNDEFINED);
            assertThat(Request.Waitall(requests))
                    .containsExactly(MPI.EMPTY_STATUS, null, MPI.EMPTY_STATUS, MPI.EMPTY_STATUS);
        });
    }

    @Test
    void persistentRequestsTakeTheArrayAsItIsAtEachStart() {
        MPI.Buffer_attach(ByteBuffer.allocate(4 + MPI.BSEND_OVERHEAD));
        Ranks.run(1, world -> {
            int[] out = new int[2];
            int[] in = new int[1];
            Prequest receive = world.Recv_init(in, 0, 1, MPI.INT, 0, 0);
            for (Prequest send : new Prequest[] {
                world.Send_init(out, 0, 1, MPI.INT, 0, 0),
                world.Bsend_init(out, 0, 1, MPI.INT, 0, 0),
                world.Ssend_init(out, 0, 1, MPI.INT, 0, 0),
                world.Rsend_init(out, 0, 1, MPI.INT, 0, 0)
            }) {
                for (int round = 0; round < 2; round++) {
                    out[0]++;
                    Prequest[] both = {receive, send};
                    Prequest.Startall(both);
                    assertThat(Request.Waitall(both)[0].count).isOne();
                    assertThat(in[0]).isEqualTo(out[0]);
                }
            }
            assertThatThrownBy(() -> world.Bsend(out, 0, 2, MPI.INT, 0, 0)).hasMessageContaining("8 bytes do not fit");
            MPI.Buffer_detach();
            assertThatThrownBy(() -> world.Ibsend(out, 0, 1, MPI.INT, 0, 0)).hasMessageContaining("Buffer_attach");
        });
    }

    @Test
    void derivedTypesCountElements() {
        Datatype column = Datatype.Struct(
                new int[] {1, 1}, new int[] {0, 1}, new Datatype[] {Datatype.Vector(2, 1, 3, MPI.INT), MPI.UB});
        Datatype marked =
                Datatype.Struct(new int[] {1, 1, 1}, new int[] {-3, 0, 6}, new Datatype[] {MPI.LB, MPI.INT, MPI.UB});
        Datatype twice = Datatype.Contiguous(2, marked);
        assertThat(new int[] {twice.Size(), twice.Lb(), twice.Ub(), twice.Extent()})
                .containsExactly(2, -3, 15, 18);
        assertThat(Datatype.Hvector(2, 2, -5, MPI.INT2).Lb()).isEqualTo(-5);
        assertThat(Datatype.Indexed(new int[] {0, 2}, new int[] {9, 1}, MPI.INT2)
                        .Ub())
                .isEqualTo(6);
        assertThatThrownBy(() -> Datatype.Struct(new int[] {1, 1}, new int[2], new Datatype[] {MPI.INT, MPI.LONG}))
                .isInstanceOf(MPIException.class);
        Ranks.run(1, world -> {
            int[] all = IntStream.range(0, 12).toArray();
            int[] into = new int[6];
            world.Sendrecv(all, 1, 3, column, 0, 0, into, 0, 6, MPI.INT, 0, 0);
            assertThat(into).containsExactly(1, 4, 2, 5, 3, 6);
            Status partial = world.Sendrecv(all, 7, 3, MPI.INT, 0, 0, into, 0, 3, column, 0, 0);
            assertThat(into).containsExactly(7, 9, 2, 8, 3, 6);
            assertThat(new int[] {partial.count, partial.Get_elements(column)}).containsExactly(MPI.UNDEFINED, 3);
            Datatype repeating = Datatype.Hindexed(new int[] {2, 1}, new int[] {0, 1}, MPI.INT);
            world.Sendrecv(all, 9, 3, MPI.INT, 0, 0, into, 0, 1, repeating, 0, 0);
            assertThat(into).startsWith(9, 11, 2);
            world.Sendrecv(all, 0, 1, twice, 0, 0, into, 0, 1, MPI.INT2, 0, 0);
            assertThat(into).startsWith(0, 9);
            Datatype empty = Datatype.Contiguous(0, MPI.INT);
            assertThat(world.Sendrecv(all, 0, 5, empty, 0, 0, into, 0, 5, empty, 0, 0)
                            .Get_count(empty))
                    .isEqualTo(5);
        });
    }

    @Test
    void packedDataTravelsInBytesAndInMpjsBuffer() {
        Ranks.run(1, world -> {
            byte[] bytes = new byte[world.Pack_size(2, MPI.DOUBLE) + world.Pack_size(1, MPI.CHAR)];
            int end = world.Pack(
                    new double[] {1, 2},
                    0,
                    2,
                    MPI.DOUBLE,
                    bytes,
                    world.Pack(new char[] {'x'}, 0, 1, MPI.CHAR, bytes, 0));
            world.Send(bytes, 0, end, MPI.PACKED, 0, 0);
            mpjbuf.Buffer buffer = new mpjbuf.Buffer(mpjbuf.BufferFactory.create(8), MPI.RECV_OVERHEAD, 8);
            world.Recv(buffer, 0, 1, MPI.PACKED, 0, 0);
            world.Pack(new String[] {"text"}, 0, 1, MPI.OBJECT, buffer, end);
            mpjbuf.Buffer again = new mpjbuf.Buffer(100);
            Request receive = world.Irecv(again, 0, 100, MPI.PACKED, 0, 0);
            world.Send(buffer, 0, 1, MPI.PACKED, 0, 0);
            receive.Wait();
            double[] numbers = new double[2];
            String[] text = new String[1];
            int last = world.Unpack(again, world.Unpack(again, 2, numbers, 0, 2, MPI.DOUBLE), text, 0, 1, MPI.OBJECT);
            assertThat(numbers).containsExactly(1, 2);
            assertThat(text).containsExactly("text");
            assertThatThrownBy(() -> world.Unpack(again, last, numbers, 0, 1, MPI.DOUBLE))
                    .hasMessageContaining("do not fit");
        });
    }

    @Test
    void mistakesNameTheCallAndTheValues() {
        Ranks.run(1, world -> {
            assertThatThrownBy(() -> world.Send(new int[2], 1, 2, MPI.INT, 0, 0))
                    .isInstanceOf(MPIException.class)
                    .hasMessage("Send: offset 1 and count 2 do not fit an array of 2");
            assertThatThrownBy(() -> world.Send(new int[2][2], 0, 2, MPI.INT, 0, 0))
                    .hasMessageContaining("int[], not int[][]");
            assertThatThrownBy(() -> world.Isend(new int[1], 0, 1, MPI.INT, 1, 0))
                    .hasMessageContaining("rank 1 is not in a communicator of 1");
            assertThatThrownBy(() -> world.Sendrecv(new int[2], 0, 2, MPI.INT, 0, 0, new int[1], 0, 2, MPI.INT, 0, 0))
                    .isInstanceOf(MPIException.class);
            assertThat(world.Sendrecv(new int[1], 0, 1, MPI.INT, -1, 0, new int[1], 0, 1, MPI.INT, MPI.PROC_NULL, 0)
                            .source)
                    .isEqualTo(MPI.PROC_NULL);
        });
    }
}
