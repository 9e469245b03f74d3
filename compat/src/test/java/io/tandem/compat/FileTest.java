package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.committed;
import static io.tandem.compat.Ranks.contents;
import static io.tandem.compat.Ranks.ints;
import static io.tandem.compat.Ranks.onRanks;
import static mpi.MPI.INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.File;
import mpi.FileView;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FileTest {
    private static final int CREATE = MPI.MODE_CREATE | MPI.MODE_RDWR;

    @TempDir
    Path folder;

    @Test
    void callsFinishInSpiteOfAnInterruptAndKeepTheFlag() throws Exception {
        onRanks(2, (comm, rank) -> {
            Thread.currentThread().interrupt();
            File file = new File(comm, folder.resolve("ranks").toString(), CREATE);
            file.setView(0, INT, INT, "native");
            file.writeOrdered(new int[] {rank}, 1, INT);
            file.seekShared(0, MPI.SEEK_SET);
            int[] both = new int[2];
            file.readAtAll(0, both, 2, INT);
            file.close();
            assertThat(both).containsExactly(0, 1);
            assertThat(Thread.interrupted()).isTrue();
        });
    }

    @Test
    void everyAccessAtAnOffsetOrTheOwnPointerGoesThroughTheView() throws Exception {
        onRanks(3, (comm, rank) -> {
            File file = openAsColumns(comm, "external32");
            int[] next = IntStream.range(0, 14).map(i -> 3 * i + rank).toArray();
            file.write(new int[] {next[0]}, 1, INT);
            file.writeAll(new int[] {next[1]}, 1, INT);
            Request.waitAll(new Request[] {
                file.iWrite(ints(next[2]), 1, INT),
                file.iWrite(new int[] {next[3]}, 1, INT),
                file.iWriteAll(ints(next[4]), 1, INT),
                file.iWriteAll(new int[] {next[5]}, 1, INT),
                file.iWriteAt(7, ints(next[7]), 1, INT),
                file.iWriteAt(8, new int[] {next[8]}, 1, INT),
                file.iWriteAtAll(9, ints(next[9]), 1, INT),
                file.iWriteAtAll(10, new int[] {next[10]}, 1, INT)
            });
            file.writeAllBegin(ints(next[6]), 1, INT);
            assertThat(file.writeAllEnd(next).getCount(INT)).isEqualTo(1);
            file.writeAt(11, new int[] {next[11]}, 1, INT);
            file.writeAtAll(12, new int[] {next[12]}, 1, INT);
            file.writeAtAllBegin(13, new int[] {next[13]}, 1, INT);
            file.writeAtAllEnd(next);
            assertThat(file.getPosition()).isEqualTo(7);
            file.sync();

            file.seek(-7, MPI.SEEK_CUR);
            IntBuffer all = ints(new int[15]);
            int[][] arrays = new int[4][1];
            file.read(MPI.slice(all, 0), 1, INT);
            file.readAll(MPI.slice(all, 1), 1, INT);
            file.readAllBegin(MPI.slice(all, 2), 1, INT);
            file.readAllEnd(all);
            file.readAt(5, MPI.slice(all, 5), 1, INT);
            file.readAtAllBegin(6, MPI.slice(all, 6), 1, INT);
            file.readAtAllEnd(all);
            Request.waitAll(new Request[] {
                file.iRead(MPI.slice(all, 3), 1, INT),
                file.iReadAll(MPI.slice(all, 4), 1, INT),
                file.iReadAt(7, MPI.slice(all, 7), 1, INT),
                file.iReadAtAll(8, MPI.slice(all, 8), 1, INT),
                file.iRead(arrays[0], 1, INT),
                file.iReadAll(arrays[1], 1, INT),
                file.iReadAt(0, arrays[2], 1, INT),
                file.iReadAtAll(1, arrays[3], 1, INT)
            });
            assertThat(file.readAtAll(9, MPI.slice(all, 9), 6, INT).getCount(INT))
                    .isEqualTo(5);
            assertThat(contents(all)).startsWith(next).endsWith(0);
            assertThat(arrays).isDeepEqualTo(new int[][] {{next[5]}, {next[6]}, {next[0]}, {next[1]}});
            file.seek(-1, MPI.SEEK_END);
            assertThat(file.getPosition()).isEqualTo(13);
            assertThat(file.getByteOffset(2)).isEqualTo(24 + 4L * rank);
            file.close();
        });
        assertThat(contents(ByteBuffer.wrap(Files.readAllBytes(Path.of(name()))).asIntBuffer()))
                .isEqualTo(IntStream.range(0, 42).toArray());
    }

    @Test
    void theSharedPointerGivesEachAccessItsOwnPlace() throws Exception {
        onRanks(3, (comm, rank) -> {
            File file = new File(comm, name(), CREATE);
            file.setView(4, INT, INT, "native");
            file.writeShared(new int[] {rank}, 1, INT);
            file.iWriteShared(ints(rank + 3), 1, INT).waitFor();
            file.iWriteShared(new int[] {rank + 6}, 1, INT).waitFor();
            file.writeOrdered(new int[] {rank, rank}, rank, INT);
            file.writeOrderedBegin(ints(-rank), 1, INT);
            file.writeOrderedEnd(ints());
            assertThat(file.getPositionShared()).isEqualTo(15);
            int[] all = new int[15];
            file.readAt(0, all, 15, INT);
            assertThat(all).endsWith(1, 2, 2, 0, -1, -2);

            file.seekShared(0, MPI.SEEK_SET);
            IntBuffer got = ints(0, 0, 0);
            int[] third = new int[1];
            file.readShared(got, 1, INT);
            file.iReadShared(MPI.slice(got, 1), 1, INT).waitFor();
            file.iReadShared(third, 1, INT).waitFor();
            int[] everyones = new int[9];
            comm.allGather(new int[] {got.get(0), got.get(1), third[0]}, 3, INT, everyones, 3, INT);
            assertThat(everyones).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7, 8);
            file.readOrdered(got, 1, INT);
            file.readOrderedBegin(third, 1, INT);
            file.readOrderedEnd(third);
            assertThat(new int[] {got.get(0), third[0]}).containsExactly(all[9 + rank], -rank);
            file.close();
        });
    }

    @Test
    void aFileKeepsItsSizeModeHintsAndHandler() throws Exception {
        onRanks(2, (comm, rank) -> {
            Info info = new Info();
            info.set("cb_nodes", "2");
            File file = new File(comm, name(), CREATE | MPI.MODE_EXCL, info);
            info.set("striping_unit", "4096");
            file.setInfo(info);
            assertThat(file.getInfo().size()).isEqualTo(2);
            assertThat(file.getAMode()).isEqualTo(CREATE | MPI.MODE_EXCL);
            assertThat(file.getGroup().getRank()).isEqualTo(rank);
            assertThat(file.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
            file.setErrhandler(MPI.ERRORS_RETURN);
            file.callErrhandler(MPI.ERR_IO);
            assertThat(file.getAtomicity()).isFalse();
            file.setAtomicity(true);
            assertThat(file.getAtomicity()).isTrue();
            file.writeAtAll(rank, new byte[] {(byte) (rank + 1)}, 1, MPI.BYTE);
            file.preallocate(1_500_000);
            file.preallocate(5);
            assertThat(file.getSize()).isEqualTo(1_500_000);
            file.setSize(3);
            assertThat(file.getTypeExtent(MPI.DOUBLE_INT)).isEqualTo(16);
            file.setView(8, INT, INT, "external32", info);
            assertThat(file.getTypeExtent(MPI.DOUBLE_INT)).isEqualTo(12);
            FileView view = file.getView();
            assertThat(new Object[] {view.getDisp(), view.getEType(), view.getFileType(), view.getDataRep()})
                    .containsExactly(8L, INT, INT, "external32");
            file.close();

            File log = new File(comm, name(), MPI.MODE_WRONLY | MPI.MODE_APPEND | MPI.MODE_SEQUENTIAL);
            log.setView(MPI.DISPLACEMENT_CURRENT, MPI.BYTE, MPI.BYTE, "internal");
            log.writeOrdered(new byte[] {(byte) (rank + 3)}, 1, MPI.BYTE);
            assertFails(MPI.ERR_UNSUPPORTED_OPERATION, () -> log.writeAt(0, new int[1], 1, INT));
            assertFails(MPI.ERR_ACCESS, () -> log.readShared(new int[1], 1, INT));
            log.close();
        });
        assertThat(Path.of(name())).hasBinaryContent(new byte[] {1, 2, 0, 3, 4});
        File.delete(name());
        assertFails(MPI.ERR_NO_SUCH_FILE, () -> File.delete(name(), MPI.INFO_NULL));
    }

    @Test
    void mistakesHaveTheirClassesAndHangNoOtherRank() throws Exception {
        onRanks(2, (comm, rank) -> {
            assertFails(MPI.ERR_NO_SUCH_FILE, () -> new File(comm, name(), MPI.MODE_RDONLY));
            assertFails(MPI.ERR_AMODE, () -> new File(comm, name(), rank == 0 ? CREATE : MPI.MODE_CREATE));
            assertFails(MPI.ERR_NOT_SAME, () -> new File(comm, name(), CREATE | rank * MPI.MODE_APPEND));
            assertFails(MPI.ERR_BAD_FILE, () -> new File(comm, folder.toString(), MPI.MODE_RDONLY));
            File file = openAsColumns(comm, "native");
            assertFails(MPI.ERR_FILE_EXISTS, () -> new File(comm, name(), CREATE | MPI.MODE_EXCL));
            assertFails(MPI.ERR_UNSUPPORTED_DATAREP, () -> file.setView(0, INT, INT, rank == 0 ? "native" : "xdr"));
            assertFails(MPI.ERR_TYPE, () -> file.setView(0, MPI.DOUBLE, INT, "native"));
            assertFails(MPI.ERR_ARG, () -> file.seek(-1, MPI.SEEK_SET));
            assertFails(MPI.ERR_NOT_SAME, () -> file.setSize(rank));
            assertFails(MPI.ERR_REQUEST, () -> file.readAllEnd(ints()));
            if (rank == 0) {
                assertFails(MPI.ERR_BUFFER, () -> file.writeOrdered(new int[1], 2, INT));
            } else {
                file.writeOrdered(new int[1], 1, INT);
            }
            assertThat(file.getSize()).isEqualTo(8);
            file.close();
            assertFails(MPI.ERR_FILE, file::getSize);
            File input = new File(comm, name(), MPI.MODE_RDONLY | MPI.MODE_DELETE_ON_CLOSE);
            assertFails(MPI.ERR_READ_ONLY, () -> input.writeAll(new int[1], 1, INT));
            input.close();
            assertThat(folder).isEmptyDirectory();
        });
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskHasItsClassOnEveryRank() throws Exception {
        onRanks(2, (comm, rank) -> {
            File file = new File(comm, "/dev/full", MPI.MODE_WRONLY);
            assertFails(MPI.ERR_NO_SPACE, () -> file.writeAll(new int[1], rank, INT));
            assertFails(MPI.ERR_NO_SPACE, file.iWriteAll(ints(1), rank, INT)::waitFor);
            file.close();
        });
    }

    private File openAsColumns(Comm comm, String datarep) throws MPIException {
        File file = new File(comm, name(), CREATE);
        Datatype column = committed(Datatype.createResized(INT, 0, 4 * comm.getSize()));
        file.setView(4L * comm.getRank(), INT, column, datarep);
        column.free();
        return file;
    }

    private String name() {
        return folder.resolve("data").toString();
    }
}
