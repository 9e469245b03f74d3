package io.tandem.internal.file;

import io.tandem.Blocks;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** The stretch of a file that one rank reads or writes for all, in one round of a {@link TwoPhase} access. */
final class Stripe {
    /** A group of runs is its offset in the stripe, their length, their stride and their count. */
    static final int NUMBERS_PER_GROUP = 4;

    private final Disk disk;
    private final long start;
    private final MemorySegment memory;
    private final long[] groups;

    Stripe(Disk disk, long start, MemorySegment memory, long[] groups) {
        this.disk = disk;
        this.start = start;
        this.memory = memory;
        this.groups = groups;
    }

    /** Returns the size of each rank's data, given the blocks in which the groups came. */
    long[] bytesBySender(Blocks senders) {
        long[] bytes = new long[senders.size()];
        for (int sender = 0, i = 0; sender < bytes.length; sender++) {
            for (long end = i + senders.count(sender); i < end; i += NUMBERS_PER_GROUP) {
                bytes[sender] += groups[i + 1] * groups[i + 3];
            }
        }
        return bytes;
    }

    /** Writes the groups' packed data, with one call for each stretch that they cover. */
    void write(MemorySegment packed) throws IOException {
        move(packed, true);
        int shift = Long.numberOfTrailingZeros(commonUnit());
        BitSet covered = coverage(shift);
        for (int first = covered.nextSetBit(0); first >= 0; ) {
            int end = covered.nextClearBit(first);
            long offset = (long) first << shift;
            disk.write(memory.asSlice(offset, (long) (end - first) << shift).asByteBuffer(), start + offset);
            first = covered.nextSetBit(end);
        }
    }

    /** Reads from the groups' first byte to their last, and packs their data. */
    void read(MemorySegment packed) throws IOException {
        long first = memory.byteSize();
        long end = 0;
        for (int i = 0; i < groups.length; i += NUMBERS_PER_GROUP) {
            first = Math.min(first, groups[i]);
            end = Math.max(end, groups[i] + (groups[i + 3] - 1) * groups[i + 2] + groups[i + 1]);
        }
        if (first < end && disk.read(memory.asSlice(first, end - first), start + first) < end - first) {
            throw new IOException("was truncated while it was being read");
        }
        move(packed, false);
    }

    private void move(MemorySegment packed, boolean intoStripe) {
        long at = 0;
        for (int i = 0; i < groups.length; i += NUMBERS_PER_GROUP) {
            long offset = groups[i];
            long length = groups[i + 1];
            long count = groups[i + 3];
            if (count == 1 && intoStripe) {
                MemorySegment.copy(packed, at, memory, offset, length);
            } else if (count == 1) {
                MemorySegment.copy(memory, offset, packed, at, length);
            } else if (intoStripe) {
                Alone.runs(memory, offset, length, groups[i + 2], count).unpack(0, packed, at, length * count);
            } else {
                Alone.runs(memory, offset, length, groups[i + 2], count).pack(0, packed, at, length * count);
            }
            at += length * count;
        }
    }

    /** Returns the largest power of two that divides every offset, length and stride. */
    private long commonUnit() {
        long bits = memory.byteSize();
        for (int i = 0; i < groups.length; i += NUMBERS_PER_GROUP) {
            bits |= groups[i] | groups[i + 1] | groups[i + 2];
        }
        return Long.lowestOneBit(bits);
    }

    /** Counting bytes would not do: where two ranks write the same ones, it would hide a gap. */
    private BitSet coverage(int shift) {
        long[] words = new long[(int) Math.ceilDiv(memory.byteSize() >> shift, Long.SIZE)];
        for (int i = 0; i < groups.length; i += NUMBERS_PER_GROUP) {
            cover(
                    words,
                    (int) (groups[i] >> shift),
                    (int) (groups[i + 1] >> shift),
                    (int) (groups[i + 2] >> shift),
                    (int) groups[i + 3]);
        }
        return BitSet.valueOf(words);
    }

    private static void cover(long[] words, int offset, int length, int stride, int count) {
        for (int run = 0; run < count; run++, offset += stride) {
            int last = offset + length - 1;
            long mask = -1L << offset;
            for (int word = offset >> 6; word < last >> 6; word++, mask = -1L) {
                words[word] |= mask;
            }
            words[last >> 6] |= mask & (-1L >>> ~last);
        }
    }
}
