package io.tandem.internal.window;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.PointToPoint;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.internal.data.Layouts;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.TypeBits;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.reduce.Reductions;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The caller's side of one window's accesses: checks and starts them, and keeps those that a flush must wait for. */
final class Accesses {
    private final OriginProtocol protocol;
    private final List<Part> parts;
    private final Epochs epochs;
    private final Map<Integer, ArrayDeque<Access>> outstandingByRank = new HashMap<>();

    Accesses(OriginProtocol protocol, List<Part> parts, Epochs epochs) {
        this.protocol = protocol;
        this.parts = parts;
        this.epochs = epochs;
    }

    Request put(Span data, Target target) {
        Access access = new Access(protocol, AccessKind.PUT, source(data, "put"), Access.NOTHING);
        return launch(access, target, data.byteSize());
    }

    Request get(Span into, Target target) {
        Access access = new Access(protocol, AccessKind.GET, Access.NOTHING, result(into, "get"));
        return launch(access, target, into.byteSize());
    }

    Request accumulate(Span data, Target target, Reduction reduction) {
        Access access = new Access(protocol, AccessKind.ACCUMULATE, source(data, "accumulate"), Access.NOTHING);
        return launchAtomic(access, access.data, target, reduction);
    }

    Request getAccumulate(Span data, Span previous, Target target, Reduction reduction) {
        AccessKind kind = AccessKind.GET_ACCUMULATE;
        boolean onlyReads = reduction.equals(Reduction.KEEP);
        Access access = new Access(
                protocol, kind, onlyReads ? Access.NOTHING : source(data, kind.call), result(previous, kind.call));
        if (!onlyReads) {
            requireAlike(kind.call, access.data, access.result);
        }
        return launchAtomic(access, access.result, target, reduction);
    }

    Request compareAndSwap(Span expected, Span value, Span previous, Target target) {
        AccessKind kind = AccessKind.COMPARE_AND_SWAP;
        MemorySpan result = result(previous, kind.call);
        requireOneElement(kind.call, result);
        requireAlike(kind.call, Buffers.source(expected, kind.call), result);
        requireAlike(kind.call, Buffers.source(value, kind.call), result);
        long bytes = result.byteSize();
        MemorySpan both = MemorySpan.allocate(2 * bytes);
        expected.copyTo(both);
        value.copyTo(both.slice(bytes, bytes));
        return launchAtomic(new Access(protocol, kind, both, result), result, target, Reduction.REPLACE);
    }

    static void requireOneElement(String call, MemorySpan span) {
        ElementType type = span.elementType();
        if (type == null || span.byteSize() != type.byteSize()) {
            throw new IllegalArgumentException(call + " works on one element, but was given " + span);
        }
    }

    /** Waits for the accesses to one rank, and then throws the first failure among them. */
    void complete(int rank) {
        await(outstanding(rank));
    }

    void completeAll() {
        await(allOutstanding());
    }

    Part part(String call, int rank) {
        if (rank < 0 || rank >= parts.size()) {
            throw new IllegalArgumentException(
                    call + " was given the rank " + rank + ", but the window has the ranks 0 to " + (parts.size() - 1));
        }
        return parts.get(rank);
    }

    private Request launchAtomic(Access access, MemorySpan typed, Target target, Reduction reduction) {
        ElementType type = typed.elementType();
        if (Reductions.code(reduction) == Reductions.USER_CODE) {
            throw new IllegalArgumentException(
                    access.kind.call + " needs a built-in reduction, since it runs at the target");
        }
        Reductions.check(reduction, typed);
        if (type == null && typed.byteSize() > 0) {
            throw new IllegalArgumentException(
                    access.kind.call + " needs elements of one type, but was given " + typed);
        }
        access.reduction = reduction;
        access.type = type == null ? ElementType.BYTE : type;
        return launch(access, target, typed.byteSize());
    }

    private Request launch(Access access, Target target, long bytes) {
        String call = access.kind.call;
        if (target.rank() == PointToPoint.NULL_RANK) {
            epochs.requireOpen(call);
            access.launch(null, null);
            return access;
        }
        Part part = part(call, target.rank());
        epochs.requireAccess(call, target.rank(), target.offset());
        Runs runs = bytes == 0 ? null : new Runs(call, part, target, bytes);
        long windowTypes = TypeBits.of(part.type());
        if (!TypeBits.fit(access.kind == AccessKind.PUT ? access.data.typeBits() : 0, windowTypes)
                || !TypeBits.fit(access.kind == AccessKind.GET ? windowTypes : 0, access.result.wantedBits())) {
            throw new IllegalArgumentException(
                    "%s was given %s, but the window of rank %d holds %s; to keep the bits, use BYTE"
                            .formatted(
                                    call,
                                    access.kind == AccessKind.PUT ? access.data : access.result,
                                    part.member(),
                                    part.type()));
        }
        Layout layout = target.layout();
        if (runs != null
                && layout != null
                && access.data.byteSize() > 0
                && Layouts.namesAByteTwice(layout.firstBytes(bytes), 1)) {
            throw new IllegalArgumentException(call + " cannot write to a target whose layout names a byte twice");
        }
        if (runs != null && access.kind.isAtomic() && part.type() != ElementType.BYTE && part.type() != access.type) {
            throw new IllegalArgumentException("%s was given %s values, but the window of rank %d holds %s"
                    .formatted(call, access.type, part.member(), part.type()));
        }
        if (runs == null || runs.holdWhole(access.type.byteSize())) {
            return start(access, part, runs);
        }
        boolean pairs = access.type == ElementType.SHORT_INT && access.kind != AccessKind.COMPARE_AND_SWAP;
        Runs padded = pairs ? runs.withPadding() : null;
        if (padded == null) {
            throw new IllegalArgumentException(call + " needs each " + access.type + " in one piece at the target");
        }
        return start(access.withPadding(), part, padded);
    }

    private Request start(Access access, Part part, @Nullable Runs runs) {
        access.launch(part, runs);
        remember(part.member(), access);
        return access;
    }

    private synchronized void remember(int rank, Access access) {
        ArrayDeque<Access> outstanding = queueOf(rank);
        outstanding.add(access);
        dropSucceeded(outstanding);
    }

    /** Leaves pending ones in the queue, so that another thread's flush waits for them too. */
    private synchronized List<Access> outstanding(int rank) {
        return List.copyOf(queueOf(rank));
    }

    private synchronized List<Access> allOutstanding() {
        return outstandingByRank.values().stream().flatMap(ArrayDeque::stream).toList();
    }

    private void await(List<Access> accesses) {
        accesses.forEach(Access::awaitQuietly);
        forget(accesses);
        accesses.forEach(Access::throwIfFailed);
    }

    private synchronized void forget(List<Access> finished) {
        for (Access access : finished) {
            queueOf(access.part().member()).removeFirstOccurrence(access);
        }
    }

    private ArrayDeque<Access> queueOf(int rank) {
        return outstandingByRank.computeIfAbsent(rank, _ -> new ArrayDeque<>());
    }

    private static void dropSucceeded(ArrayDeque<Access> outstanding) {
        while (!outstanding.isEmpty()
                && outstanding.element().isDone()
                && outstanding.element().failure() == null) {
            outstanding.remove();
        }
    }

    private static void requireAlike(String call, MemorySpan one, MemorySpan other) {
        if (one.byteSize() != other.byteSize() || (one.byteSize() > 0 && one.elementType() != other.elementType())) {
            throw new IllegalArgumentException(
                    call + " needs buffers of one size and type, but was given " + one + " and " + other);
        }
    }

    private static MemorySpan source(Span span, String call) {
        return Buffers.shared(Buffers.source(span, call), call);
    }

    private static MemorySpan result(Span span, String call) {
        return Buffers.shared(Buffers.target(span, call), call);
    }
}
