package mpi;

import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@link Win} that reach a target's memory. Each owns its buffers until its epoch ends, until a flush, or
 * until its request is done. A displacement counts the target's own units.
 */
abstract class WinAccesses extends WinHandle {
    WinAccesses(Supplier<MemorySegment> memory, long unitBytes, Info info, Comm comm) throws MPIException {
        super(memory, unitBytes, info, comm);
    }

    /** Writes at the target. */
    public void put(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        rPut(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
    }

    /** A {@link #put} with a request. */
    public Request rPut(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        return access(window -> {
            Span data = fitting(Buffers.span(origin, orgCount, orgType), targetCount, targetType);
            return window.put(data, target(targetRank, targetDisp, targetType));
        });
    }

    /** Reads from the target. */
    public void get(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        rGet(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
    }

    /** A {@link #get} with a request. */
    public Request rGet(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        return access(window -> {
            Span into = filled(Buffers.span(origin, orgCount, orgType), targetCount, targetType);
            return window.get(into, target(targetRank, targetDisp, targetType));
        });
    }

    /** Combines into the target by a predefined operation, atomically for each element. */
    public void accumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        rAccumulate(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
    }

    /** An {@link #accumulate} with a request. */
    public Request rAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        return access(window -> {
            Span data = fitting(Buffers.typed(origin, orgCount, orgType), targetCount, targetType);
            return window.accumulate(data, target(targetRank, targetDisp, targetType), Op.forWindow(op, orgType));
        });
    }

    /** As {@link #accumulate}, and stores what the target held before. {@code NO_OP} ignores the origin. */
    public void getAccumulate(
            @Nullable Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer resultAddr,
            int resultCount,
            Datatype resultType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        rGetAccumulate(
                origin,
                orgCount,
                orgType,
                resultAddr,
                resultCount,
                resultType,
                targetRank,
                targetDisp,
                targetCount,
                targetType,
                op);
    }

    /** A {@link #getAccumulate} with a request. */
    public Request rGetAccumulate(
            @Nullable Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer resultAddr,
            int resultCount,
            Datatype resultType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        return access(window -> {
            Span previous = filled(Buffers.typed(resultAddr, resultCount, resultType), targetCount, targetType);
            Span data = op == MPI.NO_OP
                    ? Span.EMPTY
                    : fitting(Buffers.typed(origin, orgCount, orgType), targetCount, targetType);
            Target target = target(targetRank, targetDisp, targetType);
            return window.getAccumulate(data, previous, target, Op.forWindow(op, resultType));
        });
    }

    /** A {@link #getAccumulate} of one element. */
    public void fetchAndOp(
            @Nullable Buffer origin, Buffer resultAddr, Datatype dataType, int targetRank, int targetDisp, Op op)
            throws MPIException {
        getAccumulate(origin, 1, dataType, resultAddr, 1, dataType, targetRank, targetDisp, 1, dataType, op);
    }

    /** Replaces one element by {@code origin}'s if it equals {@code compareAddr}'s, and stores what it was before. */
    public void compareAndSwap(
            Buffer origin, Buffer compareAddr, Buffer resultAddr, Datatype targetType, int targetRank, int targetDisp)
            throws MPIException {
        access(window -> window.compareAndSwap(
                Buffers.typed(compareAddr, 1, targetType),
                Buffers.typed(origin, 1, targetType),
                Buffers.typed(resultAddr, 1, targetType),
                place(targetRank, targetDisp)));
    }

    private Request access(Function<Window, io.tandem.Request> access) throws MPIException {
        return new Request(call(access), errors());
    }

    private Target target(int rank, int disp, Datatype type) {
        return place(rank, disp).laidOutAs(type.layout());
    }

    /** The target is like a receive: it may have room for more than comes. */
    private static Span fitting(Span data, int targetCount, Datatype targetType) {
        long room = bytesOf(targetCount, targetType);
        if (data.byteSize() > room) {
            throw new Fault(MPI.ERR_TRUNCATE, "%d bytes do not fit a target of %d".formatted(data.byteSize(), room));
        }
        return data;
    }

    /** Returns the start of {@code into} that the target's data fills. */
    private static Span filled(Span into, int targetCount, Datatype targetType) {
        long bytes = bytesOf(targetCount, targetType);
        if (bytes == into.byteSize()) {
            return into;
        }
        if (bytes > into.byteSize()) {
            throw new Fault(MPI.ERR_TRUNCATE, "a target of %d bytes does not fit %d".formatted(bytes, into.byteSize()));
        }
        return into.as(into.layout().firstBytes(bytes), 1);
    }

    private static long bytesOf(int count, Datatype type) {
        return Math.multiplyExact(Datatype.requireCommitted(type).layout().byteSize(), Fault.requireCount(count));
    }
}
