package io.tandem.collectives.internal;

import io.tandem.collectives.internal.Region.Buffer;

/** Where a call's data lies, by the conventions of {@link Call}. */
final class Regions {
    private Regions() {}

    /** Returns this rank's vector in a reduction. */
    static Region input(Call call) {
        return call.inPlace() ? output(call) : sendBuffer(call);
    }

    /** Returns the first {@code call.bytes()} of {@code SEND}. */
    static Region sendBuffer(Call call) {
        return new Region(Buffer.SEND, 0, 0, call.bytes());
    }

    /** Returns the first {@code call.bytes()} of {@code RECEIVE}. */
    static Region output(Call call) {
        return new Region(Buffer.RECEIVE, 0, 0, call.bytes());
    }

    /** Returns this rank's part in an allgather, or the root's in a gather. */
    static Region contribution(Call call) {
        return call.inPlace() ? from(call, call.rank()) : sendBuffer(call);
    }

    /** Returns the part of {@code SEND} that is meant for a peer. */
    static Region to(Call call, int peer) {
        return hasBlocks(call)
                ? new Region(Buffer.SEND, peer, 0, call.sendBlocks().get(peer))
                : parts(call, Buffer.SEND, peer, peer + 1);
    }

    /** Returns the part of {@code RECEIVE} that a peer fills. */
    static Region from(Call call, int peer) {
        return hasBlocks(call)
                ? new Region(Buffer.RECEIVE, peer, 0, call.receiveBlocks().get(peer))
                : parts(call, Buffer.RECEIVE, peer, peer + 1);
    }

    /** Returns the equal parts from {@code first} up to {@code end}. */
    static Region parts(Call call, Buffer buffer, int first, int end) {
        return new Region(buffer, 0, first * call.bytes(), (end - first) * call.bytes());
    }

    /** Cuts a vector into nearly equal pieces of whole elements, and returns those from {@code first} up to {@code end}. */
    static Region pieces(Call call, Region vector, int pieces, int first, int end) {
        long elementBytes = Math.max(1, call.elementBytes());
        long elements = vector.length() / elementBytes;
        long each = elements / pieces;
        long longer = elements % pieces;
        return vector.slice(
                (first * each + Math.min(first, longer)) * elementBytes,
                (end * each + Math.min(end, longer)) * elementBytes);
    }

    private static boolean hasBlocks(Call call) {
        return switch (call.kind()) {
            case GATHERV, SCATTERV, ALLGATHERV, ALLTOALLV, NEIGHBOR_ALLTOALL -> true;
            default -> false;
        };
    }
}
