package mpi;

import java.io.IOException;
import java.nio.Buffer;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.FileAccesses.At;
import mpi.FileAccesses.Kind;
import mpi.FileAccesses.Pointer;

/**
 * A file that the ranks of a communicator have open together. Offsets count etypes of the rank's {@linkplain #setView
 * view}. A read that meets the end of the file is short, which its status tells. A pointer moves by all that was asked
 * for, as soon as the access starts.
 */
public final class File extends FileHandle {
    private final FileAccesses accesses = new FileAccesses(this);

    /** Collective: opens a file that every host sees. */
    public File(Comm comm, String filename, int amode) throws MPIException {
        super(comm, filename, amode, null);
    }

    /** As the other constructor, with hints. */
    public File(Comm comm, String filename, int amode, Info info) throws MPIException {
        super(comm, filename, amode, info);
    }

    /** Removes a file. One rank calls this. */
    public static void delete(String filename) throws MPIException {
        try {
            Path path = FileFaults.pathOf(filename);
            if (Files.isDirectory(path)) {
                throw new Fault(MPI.ERR_BAD_FILE, filename + " is a folder, not a file");
            }
            Files.delete(path);
        } catch (IOException e) {
            throw new MPIException(FileFaults.errorClassOf(e), "cannot delete " + e.getMessage(), e);
        } catch (Fault fault) {
            throw ErrorScope.translate(fault);
        }
    }

    /** As the other {@code delete}. The hints change nothing. */
    public static void delete(String filename, Info info) throws MPIException {
        delete(filename);
    }

    /** Reads at an offset. */
    public Status readAt(long offset, Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.READ, new At(offset), buf, count, type);
    }

    /** Starts a {@link #readAt}. */
    public Request iReadAt(long offset, Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.READ, new At(offset), buf, count, type);
    }

    /** As the other {@code iReadAt}, as Open MPI declares it. */
    public Request iReadAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return iReadAt(offset, (Object) buf, count, type);
    }

    /** Writes at an offset. */
    public Status writeAt(long offset, Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.WRITE, new At(offset), buf, count, type);
    }

    /** Starts a {@link #writeAt}. */
    public Request iWriteAt(long offset, Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.WRITE, new At(offset), buf, count, type);
    }

    /** As the other {@code iWriteAt}, as Open MPI declares it. */
    public Request iWriteAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return iWriteAt(offset, (Object) buf, count, type);
    }

    /** Collective: reads at an offset. */
    public Status readAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.READ_ALL, new At(offset), buf, count, type);
    }

    /** Starts a {@link #readAtAll}. */
    public Request iReadAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.READ_ALL, new At(offset), buf, count, type);
    }

    /** As the other {@code iReadAtAll}, as Open MPI declares it. */
    public Request iReadAtAll(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return iReadAtAll(offset, (Object) buf, count, type);
    }

    /** Starts a {@link #readAtAll}, for {@link #readAtAllEnd} to complete. */
    public void readAtAllBegin(long offset, Object buf, int count, Datatype type) throws MPIException {
        accesses.begin("readAtAll", Kind.READ_ALL, new At(offset), buf, count, type);
    }

    /** Completes a {@link #readAtAllBegin}. */
    public Status readAtAllEnd(Object buf) throws MPIException {
        return accesses.end("readAtAll");
    }

    /** Collective: writes at an offset. */
    public Status writeAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.WRITE_ALL, new At(offset), buf, count, type);
    }

    /** Starts a {@link #writeAtAll}. */
    public Request iWriteAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.WRITE_ALL, new At(offset), buf, count, type);
    }

    /** As the other {@code iWriteAtAll}, as Open MPI declares it. */
    public Request iWriteAtAll(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return iWriteAtAll(offset, (Object) buf, count, type);
    }

    /** Starts a {@link #writeAtAll}, for {@link #writeAtAllEnd} to complete. */
    public void writeAtAllBegin(long offset, Object buf, int count, Datatype type) throws MPIException {
        accesses.begin("writeAtAll", Kind.WRITE_ALL, new At(offset), buf, count, type);
    }

    /** Completes a {@link #writeAtAllBegin}. */
    public Status writeAtAllEnd(Object buf) throws MPIException {
        return accesses.end("writeAtAll");
    }

    /** Reads at this rank's pointer. */
    public Status read(Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.READ, Pointer.OWN, buf, count, type);
    }

    /** Starts a {@link #read}. */
    public Request iRead(Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.READ, Pointer.OWN, buf, count, type);
    }

    /** As the other {@code iRead}, as Open MPI declares it. */
    public Request iRead(Buffer buf, int count, Datatype type) throws MPIException {
        return iRead((Object) buf, count, type);
    }

    /** Writes at this rank's pointer. */
    public Status write(Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.WRITE, Pointer.OWN, buf, count, type);
    }

    /** Starts a {@link #write}. */
    public Request iWrite(Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.WRITE, Pointer.OWN, buf, count, type);
    }

    /** As the other {@code iWrite}, as Open MPI declares it. */
    public Request iWrite(Buffer buf, int count, Datatype type) throws MPIException {
        return iWrite((Object) buf, count, type);
    }

    /** Collective: reads at each rank's own pointer. */
    public Status readAll(Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.READ_ALL, Pointer.OWN, buf, count, type);
    }

    /** Starts a {@link #readAll}. */
    public Request iReadAll(Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.READ_ALL, Pointer.OWN, buf, count, type);
    }

    /** As the other {@code iReadAll}, as Open MPI declares it. */
    public Request iReadAll(Buffer buf, int count, Datatype type) throws MPIException {
        return iReadAll((Object) buf, count, type);
    }

    /** Starts a {@link #readAll}, for {@link #readAllEnd} to complete. */
    public void readAllBegin(Object buf, int count, Datatype type) throws MPIException {
        accesses.begin("readAll", Kind.READ_ALL, Pointer.OWN, buf, count, type);
    }

    /** Completes a {@link #readAllBegin}. */
    public Status readAllEnd(Object buf) throws MPIException {
        return accesses.end("readAll");
    }

    /** Collective: writes at each rank's own pointer. */
    public Status writeAll(Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.WRITE_ALL, Pointer.OWN, buf, count, type);
    }

    /** Starts a {@link #writeAll}. */
    public Request iWriteAll(Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.WRITE_ALL, Pointer.OWN, buf, count, type);
    }

    /** As the other {@code iWriteAll}, as Open MPI declares it. */
    public Request iWriteAll(Buffer buf, int count, Datatype type) throws MPIException {
        return iWriteAll((Object) buf, count, type);
    }

    /** Starts a {@link #writeAll}, for {@link #writeAllEnd} to complete. */
    public void writeAllBegin(Object buf, int count, Datatype type) throws MPIException {
        accesses.begin("writeAll", Kind.WRITE_ALL, Pointer.OWN, buf, count, type);
    }

    /** Completes a {@link #writeAllBegin}. */
    public Status writeAllEnd(Object buf) throws MPIException {
        return accesses.end("writeAll");
    }

    /** Reads at the shared pointer. Ranks that do so at once come in any order. */
    public Status readShared(Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.READ, Pointer.SHARED, buf, count, type);
    }

    /** Starts a {@link #readShared}. */
    public Request iReadShared(Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.READ, Pointer.SHARED, buf, count, type);
    }

    /** As the other {@code iReadShared}, as Open MPI declares it. */
    public Request iReadShared(Buffer buf, int count, Datatype type) throws MPIException {
        return iReadShared((Object) buf, count, type);
    }

    /** Writes at the shared pointer. Ranks that do so at once come in any order. */
    public Status writeShared(Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.WRITE, Pointer.SHARED, buf, count, type);
    }

    /** Starts a {@link #writeShared}. */
    public Request iWriteShared(Object buf, int count, Datatype type) throws MPIException {
        return accesses.start(Kind.WRITE, Pointer.SHARED, buf, count, type);
    }

    /** As the other {@code iWriteShared}, as Open MPI declares it. */
    public Request iWriteShared(Buffer buf, int count, Datatype type) throws MPIException {
        return iWriteShared((Object) buf, count, type);
    }

    /** Collective: reads at the shared pointer, in rank order. */
    public Status readOrdered(Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.READ_ALL, Pointer.ORDERED, buf, count, type);
    }

    /** Starts a {@link #readOrdered}, for {@link #readOrderedEnd} to complete. */
    public void readOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
        accesses.begin("readOrdered", Kind.READ_ALL, Pointer.ORDERED, buf, count, type);
    }

    /** Completes a {@link #readOrderedBegin}. */
    public Status readOrderedEnd(Object buf) throws MPIException {
        return accesses.end("readOrdered");
    }

    /** Collective: writes at the shared pointer, in rank order. */
    public Status writeOrdered(Object buf, int count, Datatype type) throws MPIException {
        return accesses.perform(Kind.WRITE_ALL, Pointer.ORDERED, buf, count, type);
    }

    /** Starts a {@link #writeOrdered}, for {@link #writeOrderedEnd} to complete. */
    public void writeOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
        accesses.begin("writeOrdered", Kind.WRITE_ALL, Pointer.ORDERED, buf, count, type);
    }

    /** Completes a {@link #writeOrderedBegin}. */
    public Status writeOrderedEnd(Object buf) throws MPIException {
        return accesses.end("writeOrdered");
    }
}
