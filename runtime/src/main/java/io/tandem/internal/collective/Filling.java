package io.tandem.internal.collective;

import io.tandem.Blocks;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.collectives.internal.Addresses;
import io.tandem.internal.data.BlockList;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.reduce.Reductions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Checks one argument of a collective and puts it in the call. */
@SuppressWarnings("ReferenceEquality") // The placeholders are known by their identity.
final class Filling {
    private Filling() {}

    /** Returns whether this rank is the root. */
    static boolean root(CollectiveCall call, int root) {
        call.team.context().requireMember(root, call.name(), "root");
        call.shape.root = root;
        return root == call.team.context().rank();
    }

    static boolean inPlace(CollectiveCall call, Span span) {
        call.shape.inPlace = span == Span.IN_PLACE;
        return call.shape.inPlace;
    }

    static boolean inPlace(CollectiveCall call, Blocks blocks) {
        call.shape.inPlace = blocks == Blocks.IN_PLACE;
        return call.shape.inPlace;
    }

    static MemorySpan send(CollectiveCall call, Span span) {
        MemorySpan memory = Buffers.source(span, call.name());
        call.send = addressable(call, memory);
        return memory;
    }

    static MemorySpan receive(CollectiveCall call, Span span) {
        MemorySpan memory = Buffers.target(span, call.name());
        call.receive = addressable(call, memory);
        return memory;
    }

    static BlockList send(CollectiveCall call, Blocks blocks, int expected) {
        BlockList list = counted(call, blocks, expected, "send");
        call.send = list;
        call.shape.sendBlocks = list;
        return list;
    }

    static BlockList receive(CollectiveCall call, Blocks blocks, int expected) {
        BlockList list = counted(call, blocks, expected, "receive");
        list.checkReceivable();
        call.receive = list;
        call.shape.receiveBlocks = list;
        return list;
    }

    static MemorySpan addressable(CollectiveCall call, MemorySpan memory) {
        if (memory.byteSize() > Addresses.MAX_BYTES) {
            throw refusal(
                    call,
                    "takes at most " + Addresses.MAX_BYTES + " bytes in a buffer, but was given " + memory.byteSize());
        }
        return memory;
    }

    /** Takes the reduction of a whole vector. */
    static void reduction(CollectiveCall call, Reduction reduction, MemorySpan vector) {
        Reductions.check(reduction, vector);
        int code = Reductions.code(reduction);
        call.reduction = reduction;
        call.layout = vector.layout();
        call.shape.bytes = vector.byteSize();
        call.shape.elementBytes = Reductions.elementBytes(reduction, vector);
        call.shape.commutative = reduction.isCommutative();
        boolean typed = vector.byteSize() > 0 && code != Reductions.USER_CODE;
        call.reductionSignature = Signature.ofReduction(code, typed ? vector.elementType() : null);
    }

    /** Returns the size of each rank's part of a buffer. */
    static long part(CollectiveCall call, MemorySpan whole) {
        int ranks = call.team.context().size();
        long bytes = whole.byteSize();
        long each = bytes / ranks;
        if (each * ranks != bytes) {
            throw refusal(call, "cannot divide " + bytes + " bytes equally among " + ranks + " ranks");
        }
        if (whole.count() % ranks != 0 && whole.layout().basicElements(each).isEmpty()) {
            throw refusal(call, "cannot divide " + whole.count() + " elements equally among " + ranks + " ranks");
        }
        return each;
    }

    /** Divides the vector of a reduce-scatter among some ranks, equally if there are no counts. Returns each one's bytes. */
    static long[] parts(CollectiveCall call, MemorySpan vector, long @Nullable [] counts, int ranks) {
        if (counts != null && counts.length != ranks) {
            throw refusal(call, "needs " + ranks + " counts, but was given " + counts.length);
        }
        long[] parts = call.partSizes();
        long left = vector.count();
        for (int peer = 0; peer < ranks; peer++) {
            long count = counts == null ? vector.count() / ranks : counts[peer];
            left = count < 0 || count > left ? -1 : left - count;
            parts[peer] = count * vector.layout().byteSize();
        }
        if (left != 0) {
            String division = counts == null ? ranks + " equal parts" : "the counts " + Arrays.toString(counts);
            throw refusal(call, "cannot divide " + vector.count() + " elements into " + division);
        }
        return parts;
    }

    static void requireSize(CollectiveCall call, String what, long bytes, long needed) {
        if (bytes != needed) {
            throw refusal(call, "needs " + needed + " bytes in " + what + ", which has " + bytes);
        }
    }

    /** Checks the buffer for a reduction's result. */
    static void requireResult(CollectiveCall call, MemorySpan vector, MemorySpan result, long bytes) {
        requireSize(call, "its receive buffer", result.byteSize(), bytes);
        if (bytes > 0 && vector.elementType() != result.elementType()) {
            throw refusal(call, "cannot reduce " + vector + " into " + result + ": their types differ");
        }
    }

    static IllegalArgumentException refusal(CollectiveCall call, String cause) {
        return new IllegalArgumentException("rank " + call.team.context().rank() + ": " + call + " " + cause);
    }

    private static BlockList counted(CollectiveCall call, Blocks blocks, int expected, String side) {
        BlockList list = BlockList.of(blocks);
        if (blocks == Blocks.IN_PLACE) {
            throw refusal(call, "cannot take Blocks.IN_PLACE here");
        }
        if (list.size() != expected) {
            throw refusal(call, "needs " + expected + " " + side + " blocks, but was given " + list.size());
        }
        if (expected > Addresses.MAX_BLOCKS) {
            throw refusal(call, "takes at most " + Addresses.MAX_BLOCKS + " blocks, but was given " + expected);
        }
        Buffers.requireOpen(list, call.name());
        return list;
    }
}
