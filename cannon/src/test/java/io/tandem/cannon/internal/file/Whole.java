package io.tandem.cannon.internal.file;

import io.tandem.Range;
import io.tandem.cannon.Field;
import io.tandem.cannon.Precision;
import io.tandem.cannon.Shape;
import io.tandem.cannon.internal.kernel.Block;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;

/** Reads files without ranks. */
final class Whole {
    private Whole() {}

    static Share zeros(Shape shape, Field field, Range rows, Range columns) {
        long bytes = Block.byteSize(field, Precision.DOUBLE, rows.length(), columns.length());
        Block block = Block.dense(
                Arena.ofAuto().allocate(bytes, Double.BYTES), field, Precision.DOUBLE, rows.length(), columns.length());
        return new Share(shape, rows, columns, block);
    }

    static Share read(Path path) throws IOException {
        Header header = Header.read(path);
        Shape shape = header.shape();
        return read(
                path, header, zeros(shape, header.field(), new Range(0, shape.rows()), new Range(0, shape.columns())));
    }

    static Share read(Path path, Header header, Share share) throws IOException {
        switch (header) {
            case NpyInput npy -> npy.read(path, share);
            case Listing listing -> {
                Entries batch = new Entries();
                try (EntryReader reader = listing.reader(path);
                        Assembly assembly = new Assembly(share, listing)) {
                    do {
                        reader.next(batch);
                        batch.addTo(assembly);
                    } while (!batch.isEmpty());
                }
            }
        }
        return share;
    }

    /** Returns a file's doubles, row after row. */
    static double[] values(Path path) throws IOException {
        return read(path).block().memory().toArray(ValueLayout.JAVA_DOUBLE);
    }
}
