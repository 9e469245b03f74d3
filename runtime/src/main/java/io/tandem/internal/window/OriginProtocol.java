package io.tandem.internal.window;

import io.tandem.TandemException.Reason;
import io.tandem.internal.data.Perishable;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import java.util.ArrayDeque;
import org.agrona.collections.Int2ObjectHashMap;

/**
 * The origin's half of one-sided access. It cuts accesses into pieces, and the target answers each, in order.
 *
 * <pre>
 * ACCESS(window, offset, length) + data  ──►
 *                                        ◄──  ANSWER(verdict, the window's size) + data, ...
 * </pre>
 *
 * <p>Only so much may be unanswered at once, which bounds what the target has to queue.
 */
final class OriginProtocol implements Protocol {
    private static final int MAX_UNANSWERED_PIECES = 256;
    private static final long MAX_UNANSWERED_BYTES = 8 * 1024 * 1024;
    private static final long GET_PIECE_BYTES = 2 * 1024 * 1024;

    private final Engine engine;
    private final Int2ObjectHashMap<Pipeline> pipelines = new Int2ObjectHashMap<>();
    private final Header outgoing = new Header();

    /** The accesses to one target. */
    private static final class Pipeline {
        final ArrayDeque<Access> waiting = new ArrayDeque<>();
        final ArrayDeque<Access.Piece> unanswered = new ArrayDeque<>();
        long unansweredBytes;
        /** How much of the oldest piece's data has come. */
        int fetchedBytes;
    }

    OriginProtocol(Engine engine) {
        this.engine = engine;
    }

    Engine engine() {
        return engine;
    }

    void enqueue(Peer peer, Access access) {
        Pipeline pipeline = pipelines.computeIfAbsent(peer.rank(), _ -> new Pipeline());
        pipeline.waiting.add(access);
        issue(peer, pipeline);
        if (!pipeline.waiting.isEmpty()) {
            engine.catchUp();
        }
    }

    @Override
    public void begin(Peer peer, Frame answer, Header header, int payloadBytes) {
        Pipeline pipeline = pipelines.get(peer.rank());
        Access.Piece piece = pipeline.unanswered.element();
        peer.sink().aim(piece.access().incoming, piece.packedOffset() + pipeline.fetchedBytes, payloadBytes);
    }

    @Override
    public void end(Peer peer, Frame answer, Header header, int payloadBytes) {
        Pipeline pipeline = pipelines.get(peer.rank());
        Access.Piece piece = pipeline.unanswered.element();
        pipeline.fetchedBytes += payloadBytes;
        if (header.first != TargetProtocol.SERVED) {
            piece.access().noteFailure(refusal(piece, header));
        } else if (piece.access().kind.fetches() && pipeline.fetchedBytes < piece.length()) {
            return;
        }
        pipeline.unanswered.remove();
        pipeline.unansweredBytes -= piece.length();
        pipeline.fetchedBytes = 0;
        piece.access().pieceAnswered();
        issue(peer, pipeline);
    }

    @Override
    public void peerGone(Peer peer) {
        Pipeline pipeline = pipelines.remove(peer.rank());
        if (pipeline == null) {
            return;
        }
        for (Access.Piece piece : pipeline.unanswered) {
            piece.access().noteFailure(peer.closedFailure());
            piece.access().pieceAnswered();
        }
        for (Access access : pipeline.waiting) {
            access.noteFailure(peer.closedFailure());
            access.abort();
        }
    }

    private void issue(Peer peer, Pipeline pipeline) {
        while (!pipeline.waiting.isEmpty()
                && pipeline.unanswered.size() < MAX_UNANSWERED_PIECES
                && pipeline.unansweredBytes < MAX_UNANSWERED_BYTES) {
            Access access = pipeline.waiting.element();
            Access.Piece piece = access.nextPiece(pieceBytes(peer, access));
            if (!access.hasMorePieces()) {
                pipeline.waiting.remove();
            }
            pipeline.unanswered.add(piece);
            pipeline.unansweredBytes += piece.length();
            int type = access.kind.frameType(access.reduction, access.type);
            outgoing.set(type, access.part().windowId(), piece.targetOffset(), piece.length());
            if (access.kind == AccessKind.COMPARE_AND_SWAP || access.data.byteSize() == 0) {
                peer.outbox().stream(outgoing, access.data, 0, access.data.byteSize(), null);
            } else if (access.outgoing instanceof Perishable guarded) {
                Bytes copy = guarded.rescue(piece.packedOffset(), piece.length());
                if (Perishable.hasPerished(
                        guarded)) { // The target refuses such an offset, and so answers without taking the piece.
                    outgoing.second = -1;
                    access.noteFailure(Buffers.ARENA_CLOSED);
                }
                peer.outbox().stream(outgoing, copy, 0, piece.length(), null);
            } else {
                peer.outbox().stream(outgoing, access.data, piece.packedOffset(), piece.length(), null);
            }
        }
    }

    /** A piece that carries data must fit one frame. */
    private static long pieceBytes(Peer peer, Access access) {
        if (access.kind.isAtomic()) {
            long elementBytes = access.type.byteSize();
            return AccessKind.ATOMIC_PIECE_BYTES / elementBytes * elementBytes;
        }
        return access.kind == AccessKind.GET ? GET_PIECE_BYTES : peer.link().fragmentBytes(access.data);
    }

    private static Failure refusal(Access.Piece piece, Header answer) {
        String cause = answer.first == TargetProtocol.NO_SUCH_WINDOW
                ? "it has freed the window, or closed its arena"
                : "its window has only " + answer.second + " bytes";
        long last = piece.targetOffset() + piece.length() - 1;
        return new Failure(
                Reason.ACCESS_REFUSED,
                "the target refused the bytes " + piece.targetOffset() + " to " + last + ": " + cause);
    }
}
