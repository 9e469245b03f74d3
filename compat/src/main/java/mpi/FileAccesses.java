package mpi;

import io.tandem.FileRegion;
import io.tandem.Span;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The few ways in which the many accesses of a {@link File} differ: direction, place, company and waiting. */
final class FileAccesses {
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
    private final FileHandle handle;

    FileAccesses(FileHandle handle) {
        this.handle = handle;
    }

    Status perform(Kind kind, Place place, @Nullable Object buf, int count, Datatype type) throws MPIException {
        return handle.call(() -> {
            Access access = prepare(kind, place, buf, count, type);
            long bytes = access.data.byteSize();
            switch (kind) {
                case READ -> bytes = handle.file.read(access.data, access.region);
                case WRITE -> handle.file.write(access.data, access.region);
                case READ_ALL -> bytes = handle.file.readAll(access.data, access.region);
                case WRITE_ALL -> handle.file.writeAll(access.data, access.region);
            }
            access.throwIfRefused();
            return new Status(new io.tandem.Status(MPI.ANY_SOURCE, MPI.ANY_TAG, bytes, false));
        });
    }

    Request start(Kind kind, Place place, @Nullable Object buf, int count, Datatype type) throws MPIException {
        return handle.call(() -> {
            Access access = prepare(kind, place, buf, count, type);
            io.tandem.Request started = switch (kind) {
                case READ -> handle.file.iread(access.data, access.region);
                case WRITE -> handle.file.iwrite(access.data, access.region);
                case READ_ALL -> handle.file.ireadAll(access.data, access.region);
                case WRITE_ALL -> handle.file.iwriteAll(access.data, access.region);
            };
            access.throwIfRefused();
            return new Request(started, handle.errors);
        });
    }

    /** Begins the split collective of this name. A file has at most one. */
    void begin(String name, Kind kind, Place place, @Nullable Object buf, int count, Datatype type)
            throws MPIException {
        Split earlier = split.get();
        if (earlier != null) {
            throw handle.errors.raise(MPI.ERR_REQUEST, name + "Begin cannot come before " + earlier.name + "End");
        }
        split.set(new Split(name, start(kind, place, buf, count, type)));
    }

    Status end(String name) throws MPIException {
        Split begun = split.get();
        if (begun == null || !begun.name.equals(name)) {
            throw handle.errors.raise(MPI.ERR_REQUEST, name + "End has no " + name + "Begin");
        }
        try {
            return begun.request.waitStatus();
        } finally {
            // An interrupted wait leaves it pending.
            split.set(begun.request.isNull() ? null : begun);
        }
    }

    private Access prepare(Kind kind, Place place, @Nullable Object buf, int count, Datatype type) {
        handle.mode.requireAccess(kind.writes());
        if (place instanceof At || place == Pointer.OWN) {
            handle.mode.requireRandomAccess();
        }
        LongUnaryOperator position = switch (place) {
            case At at -> _ -> handle.bytesOf(at.offset);
            case Pointer.OWN -> handle.pointer::getAndAdd;
            case Pointer.SHARED -> handle.sharedPointer::advance;
            case Pointer.ORDERED -> handle.sharedPointer::advanceInOrder;
        };
        try {
            Span data =
                    handle.getView().isExternal() ? Buffers.typed(buf, count, type) : Buffers.span(buf, count, type);
            return new Access(data, handle.region().skip(position.applyAsLong(data.byteSize())), null);
        } catch (Fault fault) {
            if (!kind.isCollective()) {
                throw fault;
            }
            if (place == Pointer.ORDERED) {
                handle.sharedPointer.advanceInOrder(0);
            }
            return new Access(Span.EMPTY, handle.region(), fault);
        }
    }
}
