package io.tandem.internal.npy;

import io.tandem.Communicator;
import io.tandem.FileRegion;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.file.JointSteps;
import io.tandem.internal.file.OpenFile;
import io.tandem.internal.file.Opening;
import io.tandem.internal.file.Transfer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Writes the blocks of all ranks as one {@code .npy} file, in one collective access to a replacement. */
public final class ArrayWriter {
    private static final long MAX_BYTES = 1L << 61;

    private ArrayWriter() {}

    public static void write(Communicator ranks, Path path, long[] shape, List<Piece> blocks) {
        JointSteps steps = new JointSteps(ranks, path);
        List<Box> boxes = new ArrayList<>();
        steps.attempt(() -> {
            Box.requireShape(shape);
            for (Piece block : blocks) {
                Buffers.source(block.data(), "Npy.write");
                boxes.add(Box.of(block, shape));
            }
        });
        steps.settle();
        steps.requireAlike("the shape", Box.describe(shape));
        NumberType type = commonType(ranks, steps, blocks);
        if (Box.volume(shape) > MAX_BYTES / type.bytes) {
            throw new IllegalArgumentException(path + ": " + Box.describe(shape) + " is beyond any disk");
        }
        requireExactCover(ranks, path, shape, boxes);
        byte[] header = HeaderText.format(shape, type);
        List<Transfer> transfers = new ArrayList<>();
        if (ranks.rank() == 0) {
            transfers.add(Transfer.of(MemorySpan.of(Span.of(header)), FileRegion.at(0)));
        }
        for (int i = 0; i < boxes.size(); i++) {
            FileRegion region = boxes.get(i).in(shape, type.bytes, header.length);
            transfers.add(Transfer.of(MemorySpan.of(blocks.get(i).data()), region));
        }
        try (OpenFile file = Opening.replace(ranks, path)) {
            // A network file system's client takes a page beyond the end to be zeros, and could write those back.
            file.resize(header.length + Box.volume(shape) * type.bytes);
            file.writeAll(transfers);
            file.commit();
        }
    }

    /** An empty span has a say only if all are empty, so a rank without values may give {@link Span#EMPTY}. */
    private static NumberType commonType(Communicator ranks, JointSteps steps, List<Piece> blocks) {
        List<Span> filled = blocks.stream()
                .map(Piece::data)
                .filter(span -> span.byteSize() > 0)
                .toList();
        int first = (int) (steps.least(ranks.rank() + (filled.isEmpty() ? ranks.size() : 0)) % ranks.size());
        Span sample = !filled.isEmpty()
                ? filled.getFirst()
                : blocks.isEmpty() ? Span.EMPTY : blocks.getFirst().data();
        NumberType[] own = {NumberType.INT8};
        steps.attempt(() -> own[0] = NumberType.of(sample));
        NumberType type = NumberType.valueOf(steps.textOf(first, own[0].name()));
        steps.attempt(() -> {
            for (Span span : filled) {
                if (NumberType.of(span) != type) {
                    throw new IllegalArgumentException("a block holds %s, but one of rank %d holds %s"
                            .formatted(NumberType.of(span), first, type));
                }
            }
        });
        steps.settle();
        return type;
    }

    /** A gap would be saved as zeros. The sums take one small message, however many blocks there are. */
    private static void requireExactCover(Communicator ranks, Path path, long[] shape, List<Box> boxes) {
        long[] sums = new long[2];
        for (Box box : boxes) {
            sums[0] += box.volume();
            sums[1] += weight(box);
        }
        ranks.allreduce(Span.of(sums), Reduction.SUM);
        if (sums[0] != Box.volume(shape)) {
            throw new IllegalArgumentException("%s: an array of %s has %d values, but the ranks' blocks have %d"
                    .formatted(path, Box.describe(shape), Box.volume(shape), sums[0]));
        }
        if (sums[1] != weight(new Box(new long[shape.length], shape))) {
            throw new IllegalArgumentException(path + ": the ranks' blocks overlap, and leave part of the array of "
                    + Box.describe(shape) + " out; check their starts");
        }
    }

    /** Returns the sum of a box's cells, if each is worth the product of a random number for each of its indices. */
    private static long weight(Box box) {
        long weight = 1;
        for (int axis = 0; axis < box.start().length; axis++) {
            long start = box.start()[axis];
            weight *= worthBefore(axis, start + box.count()[axis]) - worthBefore(axis, start);
        }
        return weight;
    }

    private static long worthBefore(int axis, long index) {
        return 2 * new SplittableRandom(index * Long.SIZE + axis).nextLong() + index;
    }
}
