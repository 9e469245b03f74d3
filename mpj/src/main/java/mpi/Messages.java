package mpi;

import java.util.function.Supplier;
import mpi.Wire.Mode;
import org.jspecify.annotations.Nullable;

/** The messages of a {@link Comm}. */
abstract class Messages {
    abstract Context context();

    /** Sends, and returns when the array may be changed. Up to 128 KiB, that is at once. */
    public void Send(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        Calls.get(
                "Send",
                () -> send(Mode.STANDARD, Slice.of(buf, offset, count, datatype), dest, tag, false)
                        .finish());
    }

    /** Sends a copy, and returns at once. It needs {@code MPI.Buffer_attach}. */
    public void Bsend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        Calls.get(
                "Bsend",
                () -> send(Mode.BUFFERED, Slice.of(buf, offset, count, datatype), dest, tag, false)
                        .finish());
    }

    /** Sends, and returns only after a receive has matched the message. */
    public void Ssend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        Calls.get(
                "Ssend",
                () -> send(Mode.SYNCHRONOUS, Slice.of(buf, offset, count, datatype), dest, tag, false)
                        .finish());
    }

    /** As {@link #Send}, for a message whose receive has been posted. */
    public void Rsend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        Calls.get(
                "Rsend",
                () -> send(Mode.STANDARD, Slice.of(buf, offset, count, datatype), dest, tag, false)
                        .finish());
    }

    /** Starts a {@link #Send} of a copy, so the array may be changed at once. */
    public Request Isend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return start("Isend", () -> send(Mode.STANDARD, Slice.of(buf, offset, count, datatype), dest, tag, true));
    }

    /** Starts a {@link #Bsend} of a copy, so the array may be changed at once. */
    public Request Ibsend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return start("Ibsend", () -> send(Mode.BUFFERED, Slice.of(buf, offset, count, datatype), dest, tag, true));
    }

    /** Starts an {@link #Ssend} of a copy, so the array may be changed at once. */
    public Request Issend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return start("Issend", () -> send(Mode.SYNCHRONOUS, Slice.of(buf, offset, count, datatype), dest, tag, true));
    }

    /** Starts an {@link #Rsend} of a copy, so the array may be changed at once. */
    public Request Irsend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return start("Irsend", () -> send(Mode.STANDARD, Slice.of(buf, offset, count, datatype), dest, tag, true));
    }

    /** Returns a request whose every start is an {@link #Isend}. */
    public Prequest Send_init(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Prequest(() -> send(Mode.STANDARD, Slice.of(buf, offset, count, datatype), dest, tag, true));
    }

    /** Returns a request whose every start is an {@link #Ibsend}. */
    public Prequest Bsend_init(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Prequest(() -> send(Mode.BUFFERED, Slice.of(buf, offset, count, datatype), dest, tag, true));
    }

    /** Returns a request whose every start is an {@link #Issend}. */
    public Prequest Ssend_init(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Prequest(() -> send(Mode.SYNCHRONOUS, Slice.of(buf, offset, count, datatype), dest, tag, true));
    }

    /** Returns a request whose every start is an {@link #Irsend}. */
    public Prequest Rsend_init(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Prequest(() -> send(Mode.STANDARD, Slice.of(buf, offset, count, datatype), dest, tag, true));
    }

    /** Receives a message of up to {@code count} items. Objects replace those in the array. */
    public Status Recv(@Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag) {
        return Calls.get(
                "Recv",
                () -> context()
                        .wire
                        .recv(
                                Slice.room(buf, offset, count, datatype),
                                context().source(source),
                                Tags.toReceive(tag)));
    }

    /** Starts a {@link #Recv}. The array stays as it is until a wait or test reports the end. */
    public Request Irecv(@Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag) {
        return start("Irecv", () -> receive(Slice.room(buf, offset, count, datatype), source, tag));
    }

    /** Returns a request whose every start is an {@link #Irecv}. */
    public Prequest Recv_init(@Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag) {
        return new Prequest(() -> receive(Slice.room(buf, offset, count, datatype), source, tag));
    }

    /** Sends and receives at once, so that a ring of these cannot deadlock. */
    public Status Sendrecv(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int source,
            int recvtag) {
        return Calls.get("Sendrecv", () -> {
            Slice data = Slice.of(sendbuf, sendoffset, sendcount, sendtype);
            Slice into = Slice.room(recvbuf, recvoffset, recvcount, recvtype);
            int from = context().source(source);
            int wanted = Tags.toReceive(recvtag);
            Transfer sending = send(Mode.STANDARD, data, dest, sendtag, data.mayBeOverwrittenBy(into));
            Status status = context().wire.recv(into, from, wanted);
            sending.finish();
            return status;
        });
    }

    /** As {@link #Sendrecv}, where the message received replaces the one sent. */
    public Status Sendrecv_replace(
            @Nullable Object buf,
            int offset,
            int count,
            Datatype datatype,
            int dest,
            int sendtag,
            int source,
            int recvtag) {
        return Sendrecv(buf, offset, count, datatype, dest, sendtag, buf, offset, count, datatype, source, recvtag);
    }

    /** Waits for a matching message and describes it without receiving it. */
    public Status Probe(int source, int tag) {
        return Calls.get(
                "Probe",
                () -> Status.probed(context().wire.probes().probeTyped(context().source(source), Tags.toReceive(tag))));
    }

    /** Describes a matching message if one has arrived, and else returns null. */
    public @Nullable Status Iprobe(int source, int tag) {
        return Calls.get(
                        "Iprobe",
                        () -> context().wire.probes().iprobeTyped(context().source(source), Tags.toReceive(tag)))
                .map(Status::probed)
                .orElse(null);
    }

    private static Request start(String name, Supplier<Transfer> start) {
        return new Request(Calls.get(name, start));
    }

    private Transfer send(Mode mode, Slice data, int destination, int tag, boolean deferred) {
        return context().wire.send(mode, data, context().destination(destination), Tags.toSend(tag), deferred);
    }

    private Transfer receive(Slice into, int source, int tag) {
        return context().wire.receive(into, context().source(source), Tags.toReceive(tag), true);
    }
}
