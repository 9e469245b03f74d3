package io.tandem.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.FileRegion;
import io.tandem.Layout;
import io.tandem.Request;
import io.tandem.SharedFile;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.session.Policy;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SharedFileTest {
    private static final Layout INT = Layout.of(ElementType.INT);

    @TempDir
    Path folder;

    private Path path;

    @BeforeEach
    void nameTheFile() {
        path = folder.resolve("data");
    }

    /** The first two take several rounds of merging, and the last has pieces that are too large for it. */
    @ParameterizedTest
    @CsvSource({"2, 1, 600001", "3, 1001, 700", "3, 30000, 5"})
    void columnsThatAreWrittenTogetherMakeTheWholeArray(int ranks, int width, int rows) throws IOException {
        Tandem.runLocal(ranks, session -> {
            int[] mine = IntStream.range(0, rows * width)
                    .map(i -> (i / width * ranks + session.rank()) * width + i % width)
                    .toArray();
            FileRegion columns = FileRegion.at(4L * width * session.rank())
                    .laidOutAs(INT.strided(rows, width, (long) width * ranks));
            try (SharedFile file = SharedFile.open(session.world(), path, CREATE_NEW, READ, WRITE)) {
                file.writeAll(Span.of(mine), columns);
                int[] together = new int[mine.length];
                int[] alone = new int[mine.length];
                assertThat(file.readAll(Span.of(together), columns)).isEqualTo(4L * mine.length);
                assertThat(file.read(Span.of(alone), columns)).isEqualTo(4L * mine.length);
                assertThat(Arrays.mismatch(together, mine)).isNegative();
                assertThat(Arrays.mismatch(alone, mine)).isNegative();
            }
        });
        assertThat(Arrays.mismatch(
                        ints(), IntStream.range(0, ranks * rows * width).toArray()))
                .isNegative();
    }

    @ParameterizedTest
    @EnumSource
    void requestsMixWithMessagesAndOwnOnesDoNotWaitForCollectives(Policy policy) throws IOException {
        Tandem.builder().progress(policy.create()).runLocal(2, session -> {
            Communicator world = session.world();
            int rank = world.rank();
            try (SharedFile file = SharedFile.open(world, path, CREATE, READ, WRITE)) {
                if (rank == 1) {
                    world.recv(Span.EMPTY, 0, 0);
                }
                Request all = file.iwriteAll(Span.of(new int[] {rank + 1}), FileRegion.at(4L * rank));
                if (rank == 0) {
                    file.iwrite(Span.of(new int[] {3}), FileRegion.at(8)).await();
                    Request.awaitAll(world.isend(Span.EMPTY, 1, 0), all);
                }
                int[] seen = new int[5];
                Request read = file.ireadAll(Span.of(seen), FileRegion.at(0));
                assertThat(read.toFuture().join().bytes()).isEqualTo(12);
                assertThat(seen).containsExactly(1, 2, 3, 0, 0);
                assertThat(file.iread(Span.of(seen), FileRegion.at(4)).await().bytes())
                        .isEqualTo(8);
                world.barrier();
                file.iwrite(Span.of(new int[] {4}), FileRegion.at(12));
            }
        });
        assertThat(ints()).containsExactly(1, 2, 3, 4);
    }

    @Test
    void aForeignByteOrderSwapsEachValueOfARecord() throws IOException {
        ByteBuffer record = ByteBuffer.allocate(14).order(ByteOrder.LITTLE_ENDIAN);
        record.putShort((short) 1).putFloat(2).putFloat(3).putInt(4).flip();
        Layout fields = Layout.struct(
                new long[] {1, 1, 1},
                new long[] {0, 2, 10},
                Layout.of(ElementType.SHORT),
                Layout.of(ElementType.FLOAT_COMPLEX),
                INT);
        Tandem.runLocal(1, session -> {
            try (SharedFile file = SharedFile.open(session.world(), path, CREATE, READ, WRITE)) {
                FileRegion big = FileRegion.at(0).inOrder(ByteOrder.BIG_ENDIAN);
                file.write(Span.of(record).as(fields, 1), big);
                byte[] back = new byte[14];
                file.read(Span.of(back).as(fields, 1), big);
                assertThat(back).isEqualTo(record.array());
            }
        });
        assertThat(path)
                .hasBinaryContent(ByteBuffer.allocate(14)
                        .putShort((short) 1)
                        .putFloat(2)
                        .putFloat(3)
                        .putInt(4)
                        .array());
    }

    @Test
    void oneRanksMistakeFailsEveryRankAndLeavesTheFileUsable() throws IOException {
        Tandem.runLocal(3, session -> {
            boolean odd = session.rank() == 1;
            Span one = Span.of(new int[] {7});
            try (SharedFile file = SharedFile.open(session.world(), path, CREATE, READ, WRITE)) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> file.writeAll(one, FileRegion.at(odd ? -4 : 0)))
                        .withMessageContainingAll("-4 is negative", "rank 1");
                assertThatThrownBy(file.iwriteAll(one, FileRegion.at(odd ? Long.MAX_VALUE : 0))::await)
                        .hasMessageContaining("beyond 2^62");
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> {
                            if (odd) {
                                file.readAll(one, FileRegion.at(0));
                            }
                            file.writeAll(one, FileRegion.at(0));
                        })
                        .withMessageContaining("collective read");
                assertThatIllegalArgumentException()
                        .isThrownBy(() ->
                                file.write(Span.of(new int[2]), FileRegion.at(0).laidOutAs(INT.resized(0, 0))))
                        .withMessageContaining("twice");
                assertThatIllegalArgumentException().isThrownBy(() -> file.resize(odd ? 1 : 2));
                assertThat(file.size()).isZero();
                file.resize(8);
                file.writeAll(odd ? one : Span.EMPTY, FileRegion.at(0));
            }
        });
        assertThat(ints()).containsExactly(7, 0);
    }

    @Test
    void openFailsOnEveryRankWithTheFileSystemsCause() {
        Tandem.runLocal(2, session -> {
            Communicator world = session.world();
            assertThatThrownBy(() -> SharedFile.open(world, path))
                    .hasMessage(path + ": no such file or folder")
                    .hasCauseInstanceOf(NoSuchFileException.class);
            assertThatThrownBy(() -> SharedFile.open(world, folder)).hasMessageContaining("is a folder");
            SharedFile file = SharedFile.open(world, path, CREATE, WRITE, DELETE_ON_CLOSE);
            assertThatThrownBy(() -> SharedFile.open(world, path, CREATE_NEW, WRITE))
                    .hasCauseInstanceOf(FileAlreadyExistsException.class);
            assertThatThrownBy(() -> SharedFile.open(world, world.rank() == 0 ? path : folder.resolve("other/data")))
                    .hasMessageContainingAll("rank 1", "visible on every host");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> SharedFile.open(world, folder.resolve("of" + world.rank()), CREATE, WRITE))
                    .withMessageContaining("name is of1, but on rank 0 it is of0");
            assertThatIllegalStateException().isThrownBy(() -> file.read(Span.EMPTY, FileRegion.at(0)));
            file.close();
            file.close();
            assertThatIllegalStateException().isThrownBy(file::size);
            assertThat(folder).isEmptyDirectory();
        });
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsAnErrorOnEveryRank() {
        Tandem.runLocal(3, session -> {
            try (SharedFile file = SharedFile.open(session.world(), Path.of("/dev/full"), WRITE)) {
                FileRegion column = FileRegion.at(4L * session.rank()).laidOutAs(INT.resized(0, 12));
                assertThatThrownBy(() -> file.writeAll(Span.of(new int[9]), column))
                        .isInstanceOf(TandemException.class)
                        .hasCauseInstanceOf(FileSystemException.class);
                Span onlyOne = Span.of(new int[session.rank() == 2 ? 1 : 0]);
                assertThatThrownBy(file.iwriteAll(onlyOne, FileRegion.at(0))::await)
                        .hasMessageContaining("rank 2 on")
                        .hasCauseInstanceOf(FileSystemException.class);
            }
        });
    }

    @Test
    void aBlockingCallTakesConfinedMemoryAndOutlastsAnInterrupt() throws IOException {
        Tandem.runLocal(2, session -> {
            try (Arena arena = Arena.ofConfined();
                    SharedFile file = SharedFile.open(session.world(), path, CREATE, WRITE)) {
                Span confined = Span.of(arena.allocate(4).fill((byte) -1));
                Thread.currentThread().interrupt();
                file.writeAll(confined, FileRegion.at(4L * session.rank()));
                file.write(confined, FileRegion.at(8));
                assertThat(Thread.interrupted()).isTrue();
                assertThatIllegalArgumentException().isThrownBy(() -> file.iwrite(confined, FileRegion.at(0)));
            }
        });
        assertThat(ints()).containsExactly(-1, -1, -1);
    }

    @Test
    void atomicAccessesAreNeverSeenInPart() {
        FileRegion scattered = FileRegion.at(0).laidOutAs(INT.resized(0, 8192));
        Tandem.runLocal(3, session -> {
            try (SharedFile file = SharedFile.open(session.world(), path, CREATE, READ, WRITE)) {
                file.setAtomic(true);
                int[] values = new int[50];
                for (int round = 0; round < 20; round++) {
                    Arrays.fill(values, 3 * round + session.rank());
                    file.iwrite(Span.of(values), scattered).await();
                    file.read(Span.of(values), scattered);
                    assertThat(values).containsOnly(values[0]);
                }
            }
        });
    }

    @Test
    void aReplacementAppearsOnlyWhenCommittedAndRemovesDeadDraftsButNotLiveOnes() throws IOException {
        Files.writeString(path, "older");
        Path[] dead = new Path[1];
        Tandem.runLocal(1, session -> {
            try (SharedFile discarded = SharedFile.replace(session.world(), path)) {
                dead[0] = discarded.path();
            }
        });
        assertThat(folder.toFile().list()).containsExactly("data");
        Files.writeString(dead[0], "left by a job that was killed");
        Tandem.runLocal(2, session -> {
            try (SharedFile first = SharedFile.replace(session.world(), path);
                    SharedFile second = SharedFile.replace(session.world(), path)) {
                first.writeAll(Span.of(new int[] {session.rank()}), FileRegion.at(4L * session.rank()));
                assertThat(path).hasContent("older");
                assertThat(second.path()).exists();
                first.commit();
            }
        });
        assertThat(ints()).containsExactly(0, 1);
        assertThat(folder.toFile().list()).containsExactly("data");
    }

    private int[] ints() throws IOException {
        byte[] bytes = Files.readAllBytes(path);
        int[] values = new int[bytes.length / 4];
        Span.of(bytes).copyTo(Span.of(values));
        return values;
    }
}
