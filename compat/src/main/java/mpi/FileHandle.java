package mpi;

import io.tandem.Communicator;
import io.tandem.FileRegion;
import io.tandem.Reduction;
import io.tandem.SharedFile;
import io.tandem.Span;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link File}: its size, view, pointers, hints and handler. Pointers count bytes of the view's data. */
abstract class FileHandle {
    private static final int ZEROS_BYTES = 1 << 20;

    final ErrorScope errors;
    final FileMode mode;
    final SharedFile file;
    final SharedPointer sharedPointer;
    final AtomicLong pointer = new AtomicLong();

    private final Communicator ranks;
    private volatile FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");
    private volatile FileRegion region = FileRegion.at(0);
    private Map<String, String> hints;
    private boolean atomic;
    private volatile boolean closed;

    FileHandle(Comm comm, String filename, int amode, @Nullable Info info) throws MPIException {
        Communicator parent = comm.state.open();
        errors = new ErrorScope(parent.session());
        errors.setHandler(MPI.ERRORS_RETURN);
        mode = new FileMode(amode);
        hints = Info.merge(Map.of(), info);
        try {
            requireAlike(parent, "the access mode", () -> {
                FileFaults.pathOf(filename);
                mode.options();
                return amode;
            });
            file = SharedFile.open(parent, Path.of(filename), mode.options());
            pointer.set(mode.has(MPI.MODE_APPEND) ? file.size() : 0);
            ranks = parent.duplicate();
            sharedPointer = new SharedPointer(ranks, pointer.get());
        } catch (RuntimeException e) {
            throw errors.raise(FileFaults.classified(e));
        }
    }

    /** Collective: waits for the file's requests, and closes it. */
    public void close() throws MPIException {
        run(() -> {
            closed = true;
            try (Communicator _ = ranks;
                    SharedFile _ = file) {
                sharedPointer.close();
            }
        });
    }

    /** Collective: cuts the file, or extends it with zeros, to a size in bytes. */
    public void setSize(long size) throws MPIException {
        run(() -> file.resize(requireAlike(ranks, "the size", () -> checkedSize(size))));
    }

    /** Collective: extends a smaller file to a size in bytes by writing zeros, so that the disk has given it that room. */
    public void preallocate(long size) throws MPIException {
        run(() -> {
            requireAlike(ranks, "the size", () -> checkedSize(size));
            file.sync();
            long[] end = {file.size()};
            ranks.allreduce(Span.of(end), Reduction.MAX);
            byte[] zeros = new byte[ranks.rank() == 0 ? ZEROS_BYTES : 0];
            for (long at = end[0]; at < size; at += ZEROS_BYTES) {
                file.writeAll(Span.of(zeros, 0, (int) Math.min(zeros.length, size - at)), FileRegion.at(at));
            }
        });
    }

    /** Returns the size in bytes. */
    public long getSize() throws MPIException {
        return call(file::size);
    }

    /** Returns the ranks that have opened the file. */
    public Group getGroup() throws MPIException {
        return call(() -> new Group(ranks.group(), ranks.session().rank()));
    }

    /** Returns the mode with which the file was opened. */
    public int getAMode() throws MPIException {
        return call(mode::flags);
    }

    /** Adds to the file's hints. */
    public void setInfo(Info info) throws MPIException {
        run(() -> hints = Info.merge(hints, info));
    }

    /** Returns a copy of the hints. */
    public Info getInfo() throws MPIException {
        return call(() -> Info.of(hints));
    }

    /**
     * Collective: sets what this rank sees of the file, and puts both pointers at its start.
     *
     * @param disp in bytes; or with {@code MODE_SEQUENTIAL}, {@code DISPLACEMENT_CURRENT}
     * @param datarep "native", "internal" or "external32"
     */
    public void setView(long disp, Datatype etype, Datatype filetype, String datarep) throws MPIException {
        run(() -> {
            ranks.barrier();
            boolean current = disp == MPI.DISPLACEMENT_CURRENT && mode.has(MPI.MODE_SEQUENTIAL);
            long start = current ? region.skip(sharedPointer.advance(0)).firstByte() : disp;
            FileView next = new FileView(start, etype, filetype, datarep);
            requireAlike(ranks, "the data representation", () -> {
                var _ = next.region();
                return next.isExternal() ? 1 : 0;
            });
            view = next;
            region = next.region();
            pointer.set(0);
            sharedPointer.set(0);
        });
    }

    /** As the other {@code setView}, and adds to the hints. */
    public void setView(long disp, Datatype etype, Datatype filetype, String datarep, Info info) throws MPIException {
        setView(disp, etype, filetype, datarep);
        setInfo(info);
    }

    /** Returns this rank's view, which at first is all bytes. */
    public FileView getView() {
        return view;
    }

    /** Moves this rank's pointer to a number of etypes from {@code SEEK_SET}, {@code SEEK_CUR} or {@code SEEK_END}. */
    public void seek(long offset, int whence) throws MPIException {
        run(() -> pointer.set(target(offset, whence, pointer.get())));
    }

    /** Returns this rank's pointer, in etypes. */
    public long getPosition() throws MPIException {
        return call(() -> pointer.get() / view.etypeBytes());
    }

    /** Collective: as {@link #seek}, for the shared pointer. */
    public void seekShared(long offset, int whence) throws MPIException {
        run(() -> {
            ranks.barrier();
            long from = sharedPointer.advance(0);
            sharedPointer.set(requireAlike(ranks, "the new position", () -> target(offset, whence, from)));
        });
    }

    /** Returns the shared pointer, in etypes. */
    public long getPositionShared() throws MPIException {
        return call(() -> sharedPointer.advance(0) / view.etypeBytes());
    }

    /** Returns the byte of the file at which an offset in the view lies. */
    public long getByteOffset(long offset) throws MPIException {
        return call(() -> region.skip(bytesOf(offset)).firstByte());
    }

    /** Returns a type's extent in the file, in elements of its base type. */
    public int getTypeExtent(Datatype type) throws MPIException {
        return call(
                () -> Handles.intOrUndefined(view.inFile(Datatype.require(type)).extent() / type.base.bytes()));
    }

    /** Collective: says whether each access is indivisible. */
    public void setAtomicity(boolean atomicity) throws MPIException {
        run(() -> {
            requireAlike(ranks, "the atomicity", () -> atomicity ? 1 : 0);
            file.setAtomic(atomicity);
            atomic = atomicity;
        });
    }

    /** Returns whether each access is indivisible. */
    public boolean getAtomicity() throws MPIException {
        return call(() -> atomic);
    }

    /** Collective: puts all that ranks have written on the storage device. */
    public void sync() throws MPIException {
        run(file::sync);
    }

    /** Sets what a failed call on the file does. The default is {@code ERRORS_RETURN}. */
    public void setErrhandler(Errhandler errhandler) throws MPIException {
        requireOpen();
        errors.setHandler(errhandler);
    }

    /** Returns what a failed call on the file does. */
    public Errhandler getErrhandler() throws MPIException {
        return call(errors::handler);
    }

    /** Ends the job, unless the error handler is {@code ERRORS_RETURN}. */
    public void callErrhandler(int errorCode) throws MPIException {
        requireOpen();
        errors.callHandler(errorCode);
    }

    final <T> T call(Supplier<T> action) throws MPIException {
        requireOpen();
        try {
            return action.get();
        } catch (RuntimeException e) {
            throw errors.raise(FileFaults.classified(e));
        }
    }

    final void run(Runnable action) throws MPIException {
        call(() -> {
            action.run();
            return this;
        });
    }

    /** Returns the start of the view. */
    final FileRegion region() {
        return region;
    }

    final long bytesOf(long etypes) {
        if (etypes < 0 || etypes > Long.MAX_VALUE / 2 / view.etypeBytes()) {
            throw new Fault(MPI.ERR_ARG, "offset " + etypes + " is no place in a file");
        }
        return etypes * view.etypeBytes();
    }

    private long checkedSize(long size) {
        mode.requireRandomAccess();
        mode.requireAccess(true);
        if (size < 0) {
            throw new Fault(MPI.ERR_ARG, "size " + size + " is negative");
        }
        return size;
    }

    private long target(long offset, int whence, long current) {
        mode.requireRandomAccess();
        long origin = switch (whence) {
            case MPI.SEEK_SET -> 0;
            case MPI.SEEK_CUR -> current / view.etypeBytes();
            case MPI.SEEK_END -> end();
            default -> throw new Fault(MPI.ERR_ARG, whence + " is not SEEK_SET, SEEK_CUR or SEEK_END");
        };
        return bytesOf(origin + offset);
    }

    /** Returns the offset of the first etype that starts after the file's last byte. */
    private long end() {
        long size = file.size();
        long low = 0;
        long high = view.getFileType().layout().byteSize() == 0 ? 0 : Math.ceilDiv(size, view.etypeBytes());
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (startsBefore(middle, size)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean startsBefore(long offset, long size) {
        try {
            return region.skip(bytesOf(offset)).firstByte() < size;
        } catch (ArithmeticException _) {
            return false;
        }
    }

    private void requireOpen() throws MPIException {
        if (Environment.finished) {
            throw Environment.notRunning();
        }
        if (closed) {
            throw new MPIException(MPI.ERR_FILE, "the file has been closed", null);
        }
    }

    /** Returns a value that all ranks must share. If one refuses its arguments, all fail, and none is left waiting. */
    private static long requireAlike(Communicator ranks, String what, LongSupplier checked) {
        Fault own = null;
        long value = 0;
        try {
            value = checked.getAsLong();
        } catch (Fault fault) {
            own = fault;
        }
        long[] most = {own == null ? MPI.SUCCESS : own.errorClass(), own == null ? 0 : ranks.rank(), value, ~value};
        ranks.allreduce(Span.of(most), Reduction.MAX);
        if (most[0] != MPI.SUCCESS) {
            throw own != null ? own : new Fault((int) most[0], "the arguments of rank " + most[1] + " were refused");
        }
        if (most[2] != ~most[3]) {
            throw new Fault(MPI.ERR_NOT_SAME, "%s differs between ranks: %d and %d".formatted(what, ~most[3], most[2]));
        }
        return value;
    }
}
