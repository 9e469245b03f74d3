package io.tandem.cannon.internal.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tandem.Communicator;
import io.tandem.FileRegion;
import io.tandem.Reduction;
import io.tandem.SharedFile;
import io.tandem.Span;
import io.tandem.cannon.Field;
import io.tandem.cannon.Precision;
import io.tandem.cannon.internal.group.Together;
import io.tandem.cannon.internal.kernel.Block;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Streams entries through rank 0, for formats that give no way to find a block. Both calls are collective. */
public final class EntryTransfer {
    private static final int NUMBERS_PER_BATCH = 1 << 16;

    private EntryTransfer() {}

    /** Reads the file into shares that hold zeros. */
    public static void read(Communicator ranks, Path path, Listing header, Share share) {
        Entries batch = new Entries();
        try (EntryReader reader = header.reader(path);
                Assembly assembly = new Assembly(share, header)) {
            do {
                Together.onFirstRank(ranks, path, () -> reader.next(batch));
                batch.broadcast(ranks);
                Together.onEveryRank(ranks, path, () -> batch.addTo(assembly));
            } while (!batch.isEmpty());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a general array in Matrix Market, column after column. */
    public static void write(Communicator ranks, Path output, Share share) {
        Field field = share.block().field();
        long rows = share.shape().lengths().get(0);
        long columns = share.shape().lengths().get(1);
        String header = "%%MatrixMarket matrix array " + (field == Field.REAL ? "real" : "complex") + " general\n"
                + rows + " " + columns + "\n";
        try (SharedFile file = SharedFile.replace(ranks, output)) {
            long end = append(file, 0, ranks.rank() == 0 ? header : "");
            for (long first = 0; first < rows * columns; first += NUMBERS_PER_BATCH) {
                long[] own = ownBits(share, first, (int) Math.min(NUMBERS_PER_BATCH, rows * columns - first));
                long[] all = new long[ranks.rank() == 0 ? own.length : 0];
                ranks.reduce(Span.of(own), Span.of(all), Reduction.BITWISE_OR, 0);
                end = append(file, end, format(all, share.block()).toString());
            }
            file.commit();
        }
    }

    /** Only rank 0 has text, but all must hear of a failure. Returns the new end. */
    private static long append(SharedFile file, long end, String text) {
        file.writeAll(Span.of(text.getBytes(US_ASCII)), FileRegion.at(end));
        return end + text.length();
    }

    /** Returns the bits of {@code count} numbers in the file's order, with zeros for those that other ranks hold. */
    private static long[] ownBits(Share share, long first, int count) {
        int width = share.block().field().width();
        long height = share.shape().lengths().get(0);
        boolean transposed = share.shape().mode() == 0;
        long[] bits = new long[count * width];
        for (int i = 0; i < count; i++) {
            long down = (first + i) % height;
            long across = (first + i) / height;
            long row = transposed ? across : down;
            long column = transposed ? down : across;
            if (share.holds(row, column)) {
                for (int part = 0; part < width; part++) {
                    bits[i * width + part] = Double.doubleToRawLongBits(share.get(row, column, part));
                }
            }
        }
        return bits;
    }

    private static StringBuilder format(long[] bits, Block block) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < bits.length; i++) {
            double value = Double.longBitsToDouble(bits[i]);
            if (block.precision() == Precision.SINGLE) {
                text.append((float) value);
            } else {
                text.append(value);
            }
            text.append((i + 1) % block.field().width() == 0 ? '\n' : ' ');
        }
        return text;
    }
}
