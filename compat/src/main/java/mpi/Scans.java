package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The prefix reductions of {@link Intracomm}. */
abstract class Scans extends Comm {
    /** Gives rank p the combination of the vectors of ranks 0 to p. */
    public void scan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        Reductions.scan(this, open(), sendbuf, recvbuf, count, type, op);
    }

    /** A scan in place. */
    public void scan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        Reductions.scan(this, open(), null, buf, count, type, op);
    }

    /** Gives rank p the combination of the vectors of ranks 0 to p - 1, and rank 0 nothing. */
    public void exScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        Reductions.exScan(this, open(), sendbuf, recvbuf, count, type, op);
    }

    /** An exScan in place. */
    public void exScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        Reductions.exScan(this, open(), null, buf, count, type, op);
    }

    /** Starts a scan. */
    public Request iScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return request(Reductions.scan(this, open().start(), sendbuf, recvbuf, count, type, op));
    }

    /** Starts a scan in place. */
    public Request iScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return request(Reductions.scan(this, open().start(), null, buf, count, type, op));
    }

    /** Starts an exScan. */
    public Request iExScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return request(Reductions.exScan(this, open().start(), sendbuf, recvbuf, count, type, op));
    }

    /** Starts an exScan in place. */
    public Request iExScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return request(Reductions.exScan(this, open().start(), null, buf, count, type, op));
    }

    /** Open MPI's signature of the same call. */
    public Request iScan(@Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return iScan((Object) sendbuf, (Object) recvbuf, count, type, op);
    }

    /** Open MPI's signature of the same call. */
    public Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iScan((Object) buf, count, type, op);
    }

    /** Open MPI's signature of the same call. */
    public Request iExScan(@Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return iExScan((Object) sendbuf, (Object) recvbuf, count, type, op);
    }

    /** Open MPI's signature of the same call. */
    public Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iExScan((Object) buf, count, type, op);
    }
}
