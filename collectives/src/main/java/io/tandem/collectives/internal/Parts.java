package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/** The part that each rank owns in an allgather, a reduce-scatter or an allreduce, and the slices in which it travels. */
final class Parts {
    /** Each slice takes several rounds within a host, and each of those a handshake. */
    private static final long SLICE_BYTES = 1024 * 1024;

    /** With so many, little is left to do before the network starts and after it ends. */
    private static final int MOST_SLICES = 16;

    private final Call call;
    private final long[] starts;
    private long grain;
    int slices;

    Parts(Call call) {
        this.call = call;
        starts = new long[call.size + 1];
    }

    Parts measure() {
        for (int owner = 0; owner < call.size; owner++) {
            starts[owner + 1] = switch (call.kind) {
                case ALLREDUCE -> call.pieceStart(owner + 1, call.size);
                case REDUCE_SCATTER -> starts[owner] + call.receiveBlocks.applyAsLong(owner);
                default -> starts[owner] + call.bytesFrom(owner);
            };
        }
        slices = Math.clamp(starts[call.size] / call.size / SLICE_BYTES, 1, MOST_SLICES);
        grain = call.kind == Kind.ALLREDUCE || call.kind == Kind.REDUCE_SCATTER
                ? call.elementBytes
                : Pipeline.MIN_SEGMENT_BYTES;
        return this;
    }

    long length(int owner) {
        return starts[owner + 1] - starts[owner];
    }

    long length(int owner, int slice) {
        return offset(owner, slice + 1) - offset(owner, slice);
    }

    /** Returns where in its part a slice starts. */
    long offset(int owner, int slice) {
        return Math.min(length(owner), slice * grain * Math.ceilDiv(length(owner), slices * grain));
    }

    /** Returns this rank's operand for a slice. */
    long input(int owner, int slice) {
        return call.input() + starts[owner] + offset(owner, slice);
    }

    /** Returns where a slice belongs in the result of an allgather or an allreduce. */
    long home(int owner, int slice) {
        return (call.kind == Kind.ALLREDUCE ? RECEIVE + starts[owner] : call.from(owner)) + offset(owner, slice);
    }
}
