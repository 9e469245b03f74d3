package io.tandem.internal.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that blocks can be received into: each is writable, and no byte is named twice. */
final class ReceiveCheck {
    private ReceiveCheck() {}

    static void run(MemorySpan[] blocks) {
        boolean ascending = true;
        long end = Long.MIN_VALUE;
        for (int peer = 0; peer < blocks.length; peer++) {
            MemorySpan block = blocks[peer];
            if (block.byteSize() > 0) {
                if (block.isReadOnly()) {
                    throw new IllegalArgumentException("receive block " + peer + " is read-only");
                }
                if (block.namesAByteTwice()) {
                    throw new IllegalArgumentException(
                            "receive block " + peer + " names a byte twice, so that values would be lost");
                }
                ascending &= block.lowerAddress() >= end;
                end = block.upperAddress();
                if (block.memory() instanceof RowsMemory) {
                    compareRows(blocks, peer);
                }
            }
        }
        if (!ascending) {
            for (List<Integer> peers : peersByArray(blocks).values()) {
                sweep(blocks, peers);
            }
        }
    }

    private static IdentityHashMap<@Nullable Object, List<Integer>> peersByArray(MemorySpan[] blocks) {
        IdentityHashMap<@Nullable Object, List<Integer>> peers = new IdentityHashMap<>();
        for (int peer = 0; peer < blocks.length; peer++) {
            if (blocks[peer].byteSize() > 0) {
                peers.computeIfAbsent(blocks[peer].memory().base(), _ -> new ArrayList<>())
                        .add(peer);
            }
        }
        return peers;
    }

    /** Compares each block with those that start within its bounds, of which an ordinary block has none. */
    private static void sweep(MemorySpan[] blocks, List<Integer> peers) {
        peers.sort(Comparator.comparingLong(peer -> blocks[peer].lowerAddress()));
        for (int i = 0; i < peers.size(); i++) {
            int one = peers.get(i);
            long end = blocks[one].upperAddress();
            for (int j = i + 1; j < peers.size() && blocks[peers.get(j)].lowerAddress() < end; j++) {
                requireApart(blocks, one, peers.get(j));
            }
        }
    }

    /** Compares a block in rows with those of other memories, which may have the same arrays at any address. */
    private static void compareRows(MemorySpan[] blocks, int one) {
        for (int other = 0; other < blocks.length; other++) {
            if (RowOverlaps.decides(blocks[one].memory(), blocks[other].memory())) {
                requireApart(blocks, one, other);
            }
        }
    }

    private static void requireApart(MemorySpan[] blocks, int one, int other) {
        if (blocks[one].overlaps(blocks[other])) {
            throw new IllegalArgumentException(
                    "receive blocks %d and %d overlap".formatted(Math.min(one, other), Math.max(one, other)));
        }
    }
}
