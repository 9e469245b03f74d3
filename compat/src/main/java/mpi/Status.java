package mpi;

import io.tandem.Layout;

/** The envelope of a message that was received or probed. */
public final class Status {
    private final int source;
    private final int tag;
    private final int index;
    private long bytes;
    private boolean cancelled;

    /** Makes the empty status, which a null request gives. */
    public Status() {
        this(io.tandem.Status.EMPTY, 0);
    }

    Status(io.tandem.Status envelope) {
        this(envelope, 0);
    }

    Status(io.tandem.Status envelope, int index) {
        source = envelope.source();
        tag = envelope.tag();
        bytes = envelope.bytes();
        cancelled = envelope.cancelled();
        this.index = index;
    }

    /** Returns the sender's rank. */
    public int getSource() {
        return source;
    }

    /** Returns the message's tag. */
    public int getTag() {
        return tag;
    }

    /** Returns {@code SUCCESS}, since an operation that failed throws and gives no status. */
    public int getError() {
        return MPI.SUCCESS;
    }

    /** Returns the request's place in the array given to a wait or test for any or some. */
    public int getIndex() {
        return index;
    }

    /** Returns the number of elements, or {@code UNDEFINED} if that is not whole or exceeds an int. */
    public int getCount(Datatype datatype) throws MPIException {
        long size = datatype.checkedLayout().byteSize();
        if (size == 0) {
            return 0;
        }
        return bytes % size == 0 ? Handles.intOrUndefined(bytes / size) : MPI.UNDEFINED;
    }

    /** Returns the number of basic values, or {@code UNDEFINED} if that is not whole or exceeds an int. */
    public int getElements(Datatype datatype) throws MPIException {
        return Handles.intOrUndefined(getElementsX(datatype).getCount());
    }

    /** As {@link #getElements}, without the limit of an int. */
    public Count getElementsX(Datatype datatype) throws MPIException {
        return new Count(datatype.checkedLayout().basicElements(bytes).orElse(MPI.UNDEFINED));
    }

    /** Makes {@link #getElements} return {@code count} for this datatype. */
    public void setElements(Datatype datatype, int count) throws MPIException {
        setElementsX(datatype, new Count(count));
    }

    /** As {@link #setElements}, without the limit of an int. */
    public void setElementsX(Datatype datatype, Count count) throws MPIException {
        Layout layout = datatype.checkedLayout();
        long values = count.getCount();
        if (values < 0) {
            throw ErrorScope.LOCAL.raise(MPI.ERR_COUNT, "count " + values + " is negative");
        }
        long valuesPerElement =
                Math.max(1, layout.basicElements(layout.byteSize()).orElseThrow());
        long partBytes = 0;
        while (layout.basicElements(partBytes).orElse(-1) < values % valuesPerElement) {
            partBytes++;
        }
        bytes = values / valuesPerElement * layout.byteSize() + partBytes;
    }

    /** Returns whether the receive was cancelled, and so took no message. */
    public boolean isCancelled() throws MPIException {
        return cancelled;
    }

    /** Sets what {@link #isCancelled} returns. */
    public void setCancelled(boolean flag) throws MPIException {
        cancelled = flag;
    }
}
