package io.tandem.internal.collective;

import io.tandem.collectives.internal.Call;
import io.tandem.collectives.internal.Kind;
import java.util.ArrayList;
import java.util.List;

/** The part of a call that decides its schedule: a {@link Call} that can be filled and compared without garbage. */
final class CallShape {
    static final long[] NO_BLOCKS = {};
    static final int[] NO_RANKS = {};

    Kind kind = Kind.BARRIER;
    int root;
    long bytes;
    long elementBytes;
    long[] sendBlocks = NO_BLOCKS;
    long[] receiveBlocks = NO_BLOCKS;
    int[] destinations = NO_RANKS;
    int[] sources = NO_RANKS;
    boolean inPlace;
    boolean commutative;
    boolean streaming;

    void reset(Kind kind, boolean streaming) {
        this.kind = kind;
        root = 0;
        bytes = 0;
        elementBytes = 0;
        sendBlocks = NO_BLOCKS;
        receiveBlocks = NO_BLOCKS;
        destinations = NO_RANKS;
        sources = NO_RANKS;
        inPlace = false;
        commutative = false;
        this.streaming = streaming;
    }

    boolean matches(Call call) {
        return kind == call.kind()
                && bytes == call.bytes()
                && root == call.root()
                && elementBytes == call.elementBytes()
                && inPlace == call.inPlace()
                && commutative == call.commutative()
                && streaming == call.streaming()
                && same(sendBlocks, call.sendBlocks())
                && same(receiveBlocks, call.receiveBlocks())
                && same(destinations, call.destinations())
                && same(sources, call.sources());
    }

    Call toCall(int rank, List<Integer> hosts) {
        return new Call(
                kind,
                rank,
                hosts,
                root,
                bytes,
                elementBytes,
                boxed(sendBlocks),
                boxed(receiveBlocks),
                boxed(destinations),
                boxed(sources),
                inPlace,
                commutative,
                streaming);
    }

    private static boolean same(long[] array, List<Long> list) {
        boolean same = array.length == list.size();
        for (int i = 0; same && i < array.length; i++) {
            same = array[i] == list.get(i);
        }
        return same;
    }

    private static boolean same(int[] array, List<Integer> list) {
        boolean same = array.length == list.size();
        for (int i = 0; same && i < array.length; i++) {
            same = array[i] == list.get(i);
        }
        return same;
    }

    private static List<Long> boxed(long[] array) {
        List<Long> list = new ArrayList<>(array.length);
        for (long value : array) {
            list.add(value);
        }
        return list;
    }

    private static List<Integer> boxed(int[] array) {
        List<Integer> list = new ArrayList<>(array.length);
        for (int value : array) {
            list.add(value);
        }
        return list;
    }
}
