package mpi;

import io.tandem.FileRegion;
import io.tandem.Span;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The few ways in which the many accesses of a {@link File} differ: direction, place, company and waiting. */
abstract class FileAccesses extends FileHandle {
    enum Kind {
        READ,
        WRITE,
        READ_ALL,
        WRITE_ALL;

        boolean writes() {
            return this == WRITE || this == WRITE_ALL;
        }

        boolean isCollective() {
            return this == READ_ALL || this == WRITE_ALL;
        }
    }

    /** Where an access goes. */
    sealed interface Place {}

    record At(long offset) implements Place {}

    enum Pointer implements Place {
        OWN,
        SHARED,
        ORDERED
    }

    /** A checked access. In a collective one, a rank with bad arguments takes part with no data, and then fails. */
    private record Access(
            Span data, FileRegion region, @Nullable Fault refusal) {
        void throwIfRefused() {
            if (refusal != null) {
                throw refusal;
            }
        }
    }

    private record Split(String name, Request request) {}

    private final AtomicReference<@Nullable Split> split = new AtomicReference<>();

    FileAccesses(Comm comm, String filename, int amode, @Nullable Info info) throws MPIException {
        super(comm, filename, amode, info);
    }

    final Status perform(Kind kind, Place place, @Nullable Object buf, int count, Datatype type) throws MPIException {
        return call(() -> {
            Access access = prepare(kind, place, buf, count, type);
            long bytes = access.data.byteSize();
            switch (kind) {
                case READ -> bytes = file.read(access.data, access.region);
                case WRITE -> file.write(access.data, access.region);
                case READ_ALL -> bytes = file.readAll(access.data, access.region);
                case WRITE_ALL -> file.writeAll(access.data, access.region);
            }
            access.throwIfRefused();
            return new Status(new io.tandem.Status(MPI.ANY_SOURCE, MPI.ANY_TAG, bytes, false));
        });
    }

    final Request start(Kind kind, Place place, @Nullable Object buf, int count, Datatype type) throws MPIException {
        return call(() -> {
            Access access = prepare(kind, place, buf, count, type);
            io.tandem.Request started = switch (kind) {
                case READ -> file.iread(access.data, access.region);
                case WRITE -> file.iwrite(access.data, access.region);
                case READ_ALL -> file.ireadAll(access.data, access.region);
                case WRITE_ALL -> file.iwriteAll(access.data, access.region);
            };
            access.throwIfRefused();
            return new Request(started, errors);
        });
    }

    /** Begins the split collective of this name. A file has at most one. */
    final void begin(String name, Kind kind, Place place, @Nullable Object buf, int count, Datatype type)
            throws MPIException {
        Split earlier = split.get();
        if (earlier != null) {
            throw errors.raise(MPI.ERR_REQUEST, name + "Begin cannot come before " + earlier.name + "End");
        }
        split.set(new Split(name, start(kind, place, buf, count, type)));
    }

    final Status end(String name) throws MPIException {
        Split begun = split.get();
        if (begun == null || !begun.name.equals(name)) {
            throw errors.raise(MPI.ERR_REQUEST, name + "End has no " + name + "Begin");
        }
        try {
            return begun.request.waitStatus();
        } finally {
            // An interrupted wait leaves it pending.
            split.set(begun.request.isNull() ? null : begun);
        }
    }

    private Access prepare(Kind kind, Place place, @Nullable Object buf, int count, Datatype type) {
        mode.requireAccess(kind.writes());
        if (place instanceof At || place == Pointer.OWN) {
            mode.requireRandomAccess();
        }
        LongUnaryOperator position = switch (place) {
            case At at -> _ -> bytesOf(at.offset);
            case Pointer.OWN -> pointer::getAndAdd;
            case Pointer.SHARED -> sharedPointer::advance;
            case Pointer.ORDERED -> sharedPointer::advanceInOrder;
        };
        try {
            Span data = getView().isExternal() ? Buffers.typed(buf, count, type) : Buffers.span(buf, count, type);
            return new Access(data, region().skip(position.applyAsLong(data.byteSize())), null);
        } catch (Fault fault) {
            if (!kind.isCollective()) {
                throw fault;
            }
            if (place == Pointer.ORDERED) {
                sharedPointer.advanceInOrder(0);
            }
            return new Access(Span.EMPTY, region(), fault);
        }
    }
}
