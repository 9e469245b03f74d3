package io.tandem.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Npy;
import io.tandem.NpyHeader;
import io.tandem.Span;
import io.tandem.Tandem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cannon's tests compare with NumPy's own files. */
class NpyTest {
    private static final long[] ORIGIN = {0};
    private static final long[] TWO = {2};

    @TempDir
    Path folder;

    @Test
    void ranksThatNameDifferentFilesAreRefused() {
        Tandem.runLocal(2, session -> {
            Path own = folder.resolve(session.rank() + ".npy");
            long[] start = {session.rank()};
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Npy.write(session.world(), own, TWO, start, new long[] {1}, Span.of(new int[1])))
                    .withMessageContaining("name is 1.npy, but on rank 0 it is 0.npy");
        });
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void ranksCannotRestartFromDifferentCheckpoints() {
        Tandem.runLocal(2, session -> {
            long[] start = {session.rank()};
            long[] one = {1};
            Span value = Span.of(new int[1]);
            for (String name : List.of("0.npy", "1.npy")) {
                Npy.write(session.world(), folder.resolve(name), TWO, start, one, value);
            }
            Path own = folder.resolve(session.rank() + ".npy");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Npy.read(session.world(), own, TWO, start, one, value))
                    .withMessageContaining("name is 1.npy, but on rank 0 it is 0.npy");
        });
    }

    @ParameterizedTest
    @CsvSource({"4, 2, 3, 1", "7, 0, 2, 2", "1, 1, 5, 0"})
    void anArrayIsReadBackAtAnotherRankCountAlongAnotherAxis(
            int writers, int writtenAlong, int readers, int readAlong) {
        long[] shape = {5, 6, 7};
        Path path = folder.resolve("cube.npy");
        Tandem.runLocal(writers, session -> {
            long[][] slab = slab(shape, writtenAlong, session.world());
            int[] values = positions(shape, slab[0], slab[1]);
            Npy.write(
                    session.world(), path, shape, slab[0], slab[1], values.length == 0 ? Span.EMPTY : Span.of(values));
        });
        Tandem.runLocal(readers, session -> {
            assertThat(Npy.header(session.world(), path).shape()).isEqualTo(shape);
            long[][] slab = slab(shape, readAlong, session.world());
            int[] expected = positions(shape, slab[0], slab[1]);
            int[] spaced = new int[2 * expected.length];
            Npy.read(
                    session.world(),
                    path,
                    shape,
                    slab[0],
                    slab[1],
                    Span.of(spaced).strided(expected.length, 1, 2));
            assertThat(IntStream.range(0, expected.length)
                            .map(i -> spaced[2 * i])
                            .toArray())
                    .isEqualTo(expected);
        });
        assertThat(folder.toFile().list()).containsExactly("cube.npy");
    }

    /** The block is read in several pieces, and the array lies inside a larger file. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLargeBlockIsSwappedConvertedAndTransposed(boolean fortran) throws IOException {
        long[] shape = {3, 100_000, 4};
        String dictionary = "{'descr': '>i4', 'fortran_order': %s, 'shape': (3, 100000, 4)}\n"
                .formatted(fortran ? "True" : "False");
        byte[] start = ("\u0093NUMPY\1\0" + (char) dictionary.length() + "\0" + dictionary).getBytes(ISO_8859_1);
        ByteBuffer file = ByteBuffer.allocate(5 + start.length + 4 * 1_200_000)
                .position(5)
                .put(start);
        for (int i = 0; i < 1_200_000; i++) {
            file.putInt(fortran ? (i % 3 * 100_000 + i / 3 % 100_000) * 4 + i / 300_000 : i);
        }
        Path path = Files.write(folder.resolve("archive"), file.array());
        NpyHeader header = NpyHeader.read(new ByteArrayInputStream(start), file.capacity() - 5);
        long[] corner = {0, 7, 1};
        long[] count = {3, 99_990, 3};
        double[] values = new double[3 * 99_990 * 3];
        Npy.readAlone(path, 5, header, List.of(new Npy.Block(corner, count, Span.of(values))));
        double[] expected =
                IntStream.of(positions(shape, corner, count)).asDoubleStream().toArray();
        assertThat(Arrays.mismatch(values, expected)).isNegative();
    }

    @ParameterizedTest
    @CsvSource({"BOOLEAN, |b1", "UNSIGNED_BYTE, |u1", "CHAR, <u2", "LONG, <i8", "FLOAT, <f4", "FLOAT_COMPLEX, <c8"})
    void theSpanGivesTheTypeEvenOfASingleNumber(ElementType type, String descr) {
        Path path = folder.resolve("one.npy");
        long[] none = {};
        Tandem.runLocal(2, session -> {
            Npy.Block one =
                    new Npy.Block(none, none, Span.of(new byte[type.byteSize()]).as(type));
            Npy.write(session.world(), path, none, session.rank() == 1 ? List.of(one) : List.of());
            double[] complex = {1, 1};
            Npy.read(session.world(), path, none, none, none, Span.of(complex).as(ElementType.DOUBLE_COMPLEX));
            assertThat(complex).containsOnly(0);
        });
        assertThat(path)
                .content(ISO_8859_1)
                .contains("{'descr': '" + descr + "', 'fortran_order': False, 'shape': (), }");
    }

    @Test
    void aReadThatWouldLoseSomethingFailsOnEveryRank() {
        Path path = folder.resolve("two.npy");
        Tandem.runLocal(2, session -> {
            Communicator world = session.world();
            long[] own = {world.rank()};
            long[] one = {1};
            Npy.write(world, path, TWO, own, one, Span.of(new long[] {-5 + 70_000L * world.rank()}));
            int[] wide = new int[2];
            Npy.read(world, path, TWO, ORIGIN, TWO, Span.of(wide));
            assertThat(wide).containsExactly(-5, 69_995);
            assertThatThrownBy(() -> Npy.read(world, path, TWO, own, one, Span.of(new short[1])))
                    .hasMessageContainingAll("69995", "int16", "rank 1");
            assertThatThrownBy(() -> Npy.read(world, path, one, ORIGIN, one, Span.of(new long[1])))
                    .hasMessageContaining("holds an array of 2, not 1");
            Npy.write(world, path, TWO, own, one, Span.of(new double[] {0.5}));
            assertThatThrownBy(() -> Npy.read(world, path, TWO, ORIGIN, TWO, Span.of(wide)))
                    .hasMessageContaining("holds float64, which a span of int32 cannot take");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "2, 1, 1, 1, INT, 'values, but the ranks'' blocks have 1'",
        "2, 0, 1, 1, INT, overlap",
        "2, 2, 1, 1, INT, does not fit an array of 2",
        "2, 1, 1, 2, INT, 'has 1 values, but its span has 2'",
        "2, 1, 1, 1, FLOAT, holds float32",
        "2, 1, 1, 1, INT_INT, no type for pairs",
        "3, 1, 1, 1, INT, 'the shape is 3, but on rank 0 it is 2'"
    })
    void oneRanksBadBlockFailsEveryRankAndKeepsTheOlderFile(
            long length, long start, long count, int values, ElementType type, String cause) throws IOException {
        Path path = Files.writeString(folder.resolve("old.npy"), "older");
        long[] firstCount = {cause.contains("blocks have") ? 0 : 1};
        Span odd = Span.of(new byte[values * type.byteSize()]).as(type);
        Tandem.runLocal(2, session -> {
            boolean first = session.rank() == 0;
            Npy.Block block = first
                    ? new Npy.Block(ORIGIN, firstCount, Span.of(new int[(int) firstCount[0]]))
                    : new Npy.Block(new long[] {start}, new long[] {count}, odd);
            assertThatIllegalArgumentException()
                    .isThrownBy(
                            () -> Npy.write(session.world(), path, first ? TWO : new long[] {length}, List.of(block)))
                    .withMessageContaining(cause);
        });
        assertThat(path).hasContent("older");
        assertThat(folder.toFile().list()).containsExactly("old.npy");
    }

    /** Returns the start and the count of this rank's part of one axis. */
    private static long[][] slab(long[] shape, int axis, Communicator ranks) {
        long[] start = new long[shape.length];
        long[] count = shape.clone();
        start[axis] = shape[axis] * ranks.rank() / ranks.size();
        count[axis] = shape[axis] * (ranks.rank() + 1) / ranks.size() - start[axis];
        return new long[][] {start, count};
    }

    private static int[] positions(long[] shape, long[] start, long[] count) {
        return IntStream.range(0, (int) (count[0] * count[1] * count[2]))
                .map(i -> (int) (((start[0] + i / count[2] / count[1]) * shape[1] + start[1] + i / count[2] % count[1])
                                * shape[2]
                        + start[2]
                        + i % count[2]))
                .toArray();
    }
}
