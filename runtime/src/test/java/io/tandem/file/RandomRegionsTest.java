package io.tandem.file;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.ElementType;
import io.tandem.FileRegion;
import io.tandem.Layout;
import io.tandem.SharedFile;
import io.tandem.Span;
import io.tandem.Tandem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file behaves as an array of bytes does under the same layouts. Ranks overlap, leave gaps and pass the end. */
class RandomRegionsTest {
    private static final int RANKS = 3;
    private static final int FILE_BYTES = 3000;
    private static final int ARRAY_BYTES = 100_000;

    private record Piece(FileRegion region, Layout layout, int tiles, int bytes) {
        static Piece random(Random random) {
            Layout layout = Layout.of(ElementType.BYTE).repeat(1 + random.nextInt(9));
            for (int depth = random.nextInt(3); depth > 0; depth--) {
                long length = 1L + random.nextInt(3);
                layout = switch (random.nextInt(9)) {
                    case 0 -> layout.indexed(new long[] {1, length}, new long[] {4, 0});
                    case 1, 2 -> layout.indexed(new long[] {length, 1, 1}, new long[] {1, 4, 6});
                    case 3, 4 -> layout.resized(layout.lowerBound(), layout.extent() + random.nextInt(40));
                    default -> layout.strided(1 + random.nextInt(4), length, length + random.nextInt(3));
                };
            }
            int tiles = 1 + random.nextInt(6);
            int all = (int) layout.byteSize() * tiles;
            int skipped = random.nextInt(all);
            FileRegion region =
                    FileRegion.at(random.nextInt(FILE_BYTES)).laidOutAs(layout).skip(skipped);
            return new Piece(region, layout, tiles, random.nextInt(all - skipped + 1));
        }

        byte[] takeFrom(byte[] array) {
            return Arrays.copyOfRange(packed(array), (int) region.skipped(), (int) region.skipped() + bytes);
        }

        void putInto(byte[] array, byte[] data) {
            byte[] packed = packed(array);
            System.arraycopy(data, 0, packed, (int) region.skipped(), bytes);
            Span.of(packed).copyTo(within(array));
        }

        private byte[] packed(byte[] array) {
            byte[] packed = new byte[(int) layout.byteSize() * tiles];
            within(array).copyTo(Span.of(packed));
            return packed;
        }

        private Span within(byte[] array) {
            return Span.of(array).slice(region.offset(), 0).as(layout, tiles);
        }
    }

    @Test
    void accessesMatchTheModel(@TempDir Path folder) throws IOException {
        Path path = Files.createFile(folder.resolve("data"));
        Tandem.runLocal(RANKS, session -> {
            try (SharedFile file = SharedFile.open(session.world(), path, READ, WRITE)) {
                byte[] model = new byte[ARRAY_BYTES];
                Random random = new Random(1);
                for (int round = 0; round < 60; round++) {
                    // Ranks that overlap write the same values, so their order does not matter.
                    byte[] source = new byte[ARRAY_BYTES];
                    Arrays.fill(source, (byte) -1);
                    for (int i = 0; i < 2 * FILE_BYTES; i++) {
                        source[i] = (byte) (1 + (i + round) % 255);
                    }
                    write(file, random, session.rank(), source, model);
                    file.resize(FILE_BYTES);
                    Arrays.fill(model, FILE_BYTES, ARRAY_BYTES, (byte) 0);
                    assertThat(Files.readAllBytes(path)).isEqualTo(Arrays.copyOf(model, FILE_BYTES));
                    read(file, random, session.rank(), model);
                    session.world().barrier();
                }
            }
        });
    }

    private static void write(SharedFile file, Random random, int rank, byte[] source, byte[] model) {
        boolean together = random.nextInt(4) > 0;
        for (int writer = 0; writer < RANKS; writer++) {
            Piece piece = Piece.random(random);
            byte[] data = piece.takeFrom(source);
            piece.putInto(model, data);
            if (writer == rank && together) {
                file.writeAll(Span.of(data), piece.region);
            } else if (writer == rank) {
                file.write(Span.of(data), piece.region);
            }
        }
    }

    private static void read(SharedFile file, Random random, int rank, byte[] model) {
        boolean together = random.nextBoolean();
        Piece piece = new Piece[] {Piece.random(random), Piece.random(random), Piece.random(random)}[rank];
        int present = 0;
        while (present < piece.bytes && piece.region.skip(present).firstByte() < FILE_BYTES) {
            present++;
        }
        byte[] expected = piece.takeFrom(model);
        Arrays.fill(expected, present, expected.length, (byte) 0);
        byte[] data = new byte[piece.bytes];
        long count = together ? file.readAll(Span.of(data), piece.region) : file.read(Span.of(data), piece.region);
        assertThat(count).isEqualTo(present);
        assertThat(data).isEqualTo(expected);
    }
}
