package mpi;

import io.tandem.PointToPoint;
import io.tandem.internal.dialect.TypedProbes;
import org.jspecify.annotations.Nullable;

/** Describes a message that was received or probed. */
public class Status extends Collected {
    /** The sender's rank. */
    public int source;

    public int tag;

    /** The request's place in the array that {@code Waitany} or one of its kin was given. */
    public int index;

    /** The items received, which is undefined if the last is not whole. After a probe, it is {@link #numEls}. */
    public int count;

    /** The array elements in the message. */
    public int numEls;

    /** The size of a message of primitives. */
    public int countInBytes;

    /** The kind of element in the message. A probe takes an empty message for one of bytes. */
    public mpjbuf.@Nullable Type type;

    private long bytes;
    private boolean cancelled;

    public Status() {}

    /** Returns the number of items in the message, or {@code UNDEFINED} if the last is not whole. */
    public int Get_count(Datatype datatype) {
        int elements = Get_elements(datatype);
        if (datatype.Size() == 0) {
            return Math.max(0, count);
        }
        return elements >= 0 && elements % datatype.Size() == 0 ? elements / datatype.Size() : MPI.UNDEFINED;
    }

    /** Returns the number of array elements in the message. */
    public int Get_elements(Datatype datatype) {
        if (datatype == null) {
            throw new MPIException("a status cannot count items of a null datatype");
        }
        return datatype.Size() > 0 ? elementsOf(datatype.base()) : MPI.UNDEFINED;
    }

    private int elementsOf(Base base) {
        long elements = base == Base.OBJECT ? Parcel.objectsIn(bytes) : bytes / base.bytes(1);
        boolean whole = bytes % base.bytes(1) == 0 && elements <= Integer.MAX_VALUE;
        return whole ? (int) elements : MPI.UNDEFINED;
    }

    /** Returns whether {@link Request#Cancel} withdrew the receive. */
    public boolean Test_cancelled() {
        return cancelled;
    }

    static Status empty() {
        Status status = new Status();
        status.source = MPI.ANY_SOURCE;
        status.tag = MPI.ANY_TAG;
        return status;
    }

    static Status probed(TypedProbes.Envelope envelope) {
        Status status = of(envelope.status());
        Base base = Base.ofMessage(envelope.types());
        status.type = base.type;
        status.numEls = status.elementsOf(base);
        status.count = status.numEls;
        return status;
    }

    private static Status of(io.tandem.Status envelope) {
        Status status = new Status();
        status.source = switch (envelope.source()) {
            case PointToPoint.NULL_RANK -> MPI.PROC_NULL;
            case PointToPoint.ANY_SOURCE -> MPI.ANY_SOURCE;
            default -> envelope.source();
        };
        status.tag = Tags.received(envelope.tag());
        status.bytes = envelope.bytes();
        status.countInBytes = (int) Math.min(envelope.bytes(), Integer.MAX_VALUE);
        status.cancelled = envelope.cancelled();
        return status;
    }

    static Status received(io.tandem.Status envelope, Slice into) {
        Status status = of(envelope);
        status.type = into.base().type;
        status.numEls = status.Get_elements(into.type());
        // MPJ Express says that all items have come if they are empty.
        status.count = into.type().Size() == 0 ? into.count() : status.Get_count(into.type());
        return status;
    }
}
