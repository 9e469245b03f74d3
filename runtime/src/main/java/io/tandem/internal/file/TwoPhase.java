package io.tandem.internal.file;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.PoolBuffer;
import io.tandem.Span;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * A collective access that merges small pieces. The file is cut into stripes, and in each round every aggregating rank
 * takes one. Ranks tell it where in its stripe their data lies, and the data crosses in one alltoallv, so the disk sees
 * only large accesses. Places travel as groups of equal runs, which keeps them small beside the data.
 */
final class TwoPhase implements AutoCloseable {
    private static final int STRIPE_BYTES = 1 << 21;

    /** Bounds what a rank sends in one round, and so its memory. */
    private static final int MAX_AGGREGATORS = 32;

    /** From this size on, a system call for each piece costs less than the copies that merging takes. */
    private static final int LARGE_PIECE_BYTES = 1 << 14;

    private static final long NO_MORE = Long.MAX_VALUE;

    /** The packed bytes of a transfer that lie in one stripe, and their place in the memory that is exchanged. */
    private record Portion(Transfer transfer, long from, long bytes, long at) {}

    private final Communicator ranks;
    private final JointSteps steps;
    private final Disk disk;
    private final List<Transfer> transfers;
    private final int aggregators;
    private final List<PoolBuffer> loans = new ArrayList<>();
    private final MemorySegment stripeMemory;
    private MemorySegment own = MemorySegment.NULL;
    private MemorySegment others = MemorySegment.NULL;

    private TwoPhase(Communicator ranks, JointSteps steps, Disk disk, List<Transfer> transfers) {
        this.ranks = ranks;
        this.steps = steps;
        this.disk = disk;
        this.transfers = transfers;
        aggregators = Math.min(ranks.size(), MAX_AGGREGATORS);
        stripeMemory = atLeast(STRIPE_BYTES, MemorySegment.NULL);
    }

    /** Returns whether the ranks' pieces are small, close together and in the file's order. Collective. */
    static boolean pays(Communicator ranks, List<Transfer> transfers) {
        long[] facts = {NO_MORE, 0, 0, 0, 0};
        for (Transfer transfer : transfers) {
            if (transfer.bytes() > 0) {
                facts[0] = Math.min(facts[0], transfer.offsetOf(0));
                facts[1] = Math.max(facts[1], transfer.offsetOf(transfer.bytes() - 1));
                facts[2] += transfer.bytes();
                facts[3] += transfer.tiling().runsIn(transfer.bytes());
                facts[4] += transfer.ascends() ? 0 : 1;
            }
        }
        long[] all = new long[facts.length * ranks.size()];
        ranks.allgather(Span.of(facts), Span.of(all));
        long first = NO_MORE;
        long last = 0;
        long bytes = 0;
        long runs = 0;
        boolean ascend = true;
        for (int i = 0; i < all.length; i += facts.length) {
            first = Math.min(first, all[i]);
            last = Math.max(last, all[i + 1]);
            bytes += all[i + 2];
            runs += all[i + 3];
            ascend &= all[i + 4] == 0;
        }
        return ascend && runs > 1 && bytes / runs < LARGE_PIECE_BYTES && (last - first) / runs < STRIPE_BYTES;
    }

    /** Moves transfers that ascend and, if they are read, lie within the file. Collective. */
    static void run(Communicator ranks, JointSteps steps, Disk disk, List<Transfer> transfers, boolean writes) {
        try (TwoPhase access = new TwoPhase(ranks, steps, disk, transfers)) {
            long next = steps.least(access.firstOffsetFrom(0));
            while (next != NO_MORE) {
                long base = next - next % STRIPE_BYTES;
                access.round(base, writes);
                next = steps.least(access.firstOffsetFrom(base + (long) access.aggregators * STRIPE_BYTES));
            }
        }
    }

    private long firstOffsetFrom(long offset) {
        long first = NO_MORE;
        for (Transfer transfer : transfers) {
            long before = transfer.bytesBefore(offset);
            first = before < transfer.bytes() ? Math.min(first, transfer.offsetOf(before)) : first;
        }
        return first;
    }

    private void round(long base, boolean writes) {
        LongStream.Builder places = LongStream.builder();
        long[] placeCounts = new long[ranks.size()];
        long[] byteCounts = new long[ranks.size()];
        List<Portion> portions = new ArrayList<>();
        long ownBytes = 0;
        long ownStart = 0;
        for (int i = 0; i < aggregators; i++) {
            int aggregator = (int) ((long) i * ranks.size() / aggregators);
            long start = base + (long) i * STRIPE_BYTES;
            ownStart = aggregator == ranks.rank() ? start : ownStart;
            for (Transfer transfer : transfers) {
                long from = transfer.bytesBefore(start);
                Portion portion =
                        new Portion(transfer, from, transfer.bytesBefore(start + STRIPE_BYTES) - from, ownBytes);
                placeCounts[aggregator] += describe(portion, start, places);
                byteCounts[aggregator] += portion.bytes;
                ownBytes += portion.bytes;
                portions.add(portion);
            }
        }
        var asked = ranks.shuffle(Blocks.of(Span.of(places.build().toArray()), placeCounts), long[]::new);
        Stripe stripe = new Stripe(disk, ownStart, stripeMemory, asked.values());
        long[] askedCounts = stripe.bytesBySender(asked.blocks());
        own = atLeast(ownBytes, own);
        others = atLeast(LongStream.of(askedCounts).sum(), others);
        Blocks ownBlocks = Blocks.of(Span.of(own), byteCounts);
        Blocks othersBlocks = Blocks.of(Span.of(others), askedCounts);
        if (writes) {
            steps.attempt(() -> portions.forEach(p -> p.transfer.data().pack(p.from, own, p.at, p.bytes)));
            ranks.alltoallv(ownBlocks, othersBlocks);
            steps.attempt(() -> stripe.write(others));
        } else {
            steps.attempt(() -> stripe.read(others));
            ranks.alltoallv(othersBlocks, ownBlocks);
            steps.attempt(() -> portions.forEach(p -> p.transfer.data().unpack(p.from, own, p.at, p.bytes)));
        }
    }

    /** Adds a portion's places in the stripe at {@code start}, and returns how many numbers they take. */
    private static long describe(Portion portion, long start, LongStream.Builder places) {
        long[] numbers = {0};
        try {
            portion.transfer.forEach(portion.from, portion.from + portion.bytes, (offset, length, stride, count) -> {
                places.add(offset - start).add(length).add(stride).add(count);
                numbers[0] += Stripe.NUMBERS_PER_GROUP;
            });
        } catch (IOException e) {
            throw new AssertionError("this visitor touches no file", e);
        }
        return numbers[0];
    }

    /** Prefers the pool, whose memory the ranks of one host copy once. */
    private MemorySegment atLeast(long bytes, MemorySegment present) {
        if (bytes <= present.byteSize()) {
            return present;
        }
        long size = Math.max(bytes, 2 * present.byteSize());
        Optional<PoolBuffer> loan = ranks.session().pool().tryAcquire(size);
        loan.ifPresent(loans::add);
        return loan.map(PoolBuffer::segment).orElseGet(() -> Arena.ofAuto().allocate(size));
    }

    @Override
    public void close() {
        loans.forEach(PoolBuffer::close);
    }
}
