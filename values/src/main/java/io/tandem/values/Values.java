package io.tandem.values;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.values.internal.exchange.Collectives;
import io.tandem.values.internal.exchange.Messages;
import io.tandem.values.internal.exchange.Post;
import io.tandem.values.internal.format.Format;
import io.tandem.values.internal.format.StandardFormat;
import io.tandem.values.internal.format.UserFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Messages and collectives of objects, among the ranks of a communicator.
 *
 * {@snippet :
 * Values values = Values.of(world);
 * Config config = values.broadcast(mineOrNull, Config.class, 0);
 * List<Counts> all = values.allgather(counts, Counts.class);
 * }
 *
 * <p>The receiver's type bounds what is built, down to each field and element. A value that cannot be sent or has the
 * wrong type gives a {@link ValueException}. In a collective, every rank gets it.
 *
 * <p>Any threads may send and receive at once. All ranks must call the collectives in the same order.
 */
@SuppressWarnings({"unchecked", "NullAway"}) // The format checks each type, and a null is the sender's.
public final class Values implements AutoCloseable {
    private final Post post;
    private final Messages messages;
    private final Collectives collectives;

    private Values(Communicator communicator, Format format) {
        post = new Post(communicator);
        messages = new Messages(post, format);
        collectives = new Collectives(post, format);
    }

    /**
     * Opens a space for values, which never meet the communicator's spans or another space's values. This is a
     * collective of the communicator, so call it once on every rank and keep the result.
     */
    public static Values of(Communicator communicator) {
        return new Values(communicator, new StandardFormat());
    }

    /** As {@link #of(Communicator)}, with an encoding of your own. */
    public static Values of(Communicator communicator, Codec codec) {
        return new Values(communicator, new UserFormat(Objects.requireNonNull(codec, "codec")));
    }

    /**
     * Sends a value, and returns when it may be changed. That may take until the receiver has posted its receive.
     *
     * @throws ValueException if the value cannot be sent; the matching receive then throws too
     */
    public void send(@Nullable Object value, int destination, int tag) {
        messages.send(value, destination, tag);
    }

    /** Starts a {@link #send}. Leave the value's primitive arrays unchanged until the request is done. */
    public Request isend(@Nullable Object value, int destination, int tag) {
        return messages.isend(value, destination, tag);
    }

    /** Waits for a value. Wildcards work as for spans, and {@code NULL_RANK} gives null. */
    public <T extends @Nullable Object> T recv(Class<T> type, int source, int tag) {
        return messages.<T>recv(type, source, tag).value();
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> T recv(ValueType<T> type, int source, int tag) {
        return messages.<T>recv(type.type, source, tag).value();
    }

    /** As {@link #recv(Class, int, int)}, and also tells the source and tag. */
    public <T extends @Nullable Object> Received<T> recvWithEnvelope(Class<T> type, int source, int tag) {
        return messages.recv(type, source, tag);
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> Received<T> recvWithEnvelope(ValueType<T> type, int source, int tag) {
        return messages.recv(type.type, source, tag);
    }

    /** Starts a {@link #recv(Class, int, int)}. */
    public <T extends @Nullable Object> Incoming<T> irecv(Class<T> type, int source, int tag) {
        return messages.irecv(type, source, tag);
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> Incoming<T> irecv(ValueType<T> type, int source, int tag) {
        return messages.irecv(type.type, source, tag);
    }

    /**
     * Returns the root's value: on the root the object itself, and elsewhere a copy. The other ranks' {@code value} is
     * ignored.
     */
    public <T extends @Nullable Object> T broadcast(@Nullable T value, Class<T> type, int root) {
        return (T) collectives.broadcast(value, type, root);
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> T broadcast(@Nullable T value, ValueType<T> type, int root) {
        return (T) collectives.broadcast(value, type.type, root);
    }

    /**
     * Returns this rank's element of the root's list, which has one for each rank. The other ranks' lists are ignored.
     */
    public <T extends @Nullable Object> T scatter(@Nullable List<? extends T> values, Class<T> type, int root) {
        return (T) collectives.scatter(values, type, root);
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> T scatter(@Nullable List<? extends T> values, ValueType<T> type, int root) {
        return (T) collectives.scatter(values, type.type, root);
    }

    /** Returns all ranks' values in rank order on the root, and an empty list elsewhere. */
    public <T extends @Nullable Object> List<T> gather(T value, Class<T> type, int root) {
        return (List<T>) collectives.gather(value, type, root);
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> List<T> gather(T value, ValueType<T> type, int root) {
        return (List<T>) collectives.gather(value, type.type, root);
    }

    /** Returns all ranks' values in rank order. */
    public <T extends @Nullable Object> List<T> allgather(T value, Class<T> type) {
        return (List<T>) collectives.allgather(value, type);
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> List<T> allgather(T value, ValueType<T> type) {
        return (List<T>) collectives.allgather(value, type.type);
    }

    /** Sends element p to rank p, and returns what each rank sent to this one, in rank order. */
    public <T extends @Nullable Object> List<T> alltoall(List<? extends T> values, Class<T> type) {
        return (List<T>) collectives.alltoall(values, type);
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> List<T> alltoall(List<? extends T> values, ValueType<T> type) {
        return (List<T>) collectives.alltoall(values, type.type);
    }

    /**
     * Returns the combination of all ranks' values on the root, and null elsewhere. The operator must be associative.
     * Its left operand always comes from lower ranks than its right, and both are copies that it may change.
     */
    public <T extends @Nullable Object> @Nullable T reduce(
            T value, Class<T> type, BinaryOperator<T> operator, int root) {
        return (T) collectives.reduce(value, type, (BinaryOperator<Object>) operator, root);
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> @Nullable T reduce(
            T value, ValueType<T> type, BinaryOperator<T> operator, int root) {
        return (T) collectives.reduce(value, type.type, (BinaryOperator<Object>) operator, root);
    }

    /** As {@link #reduce(Object, Class, BinaryOperator, int)}, with the same result on every rank. */
    public <T extends @Nullable Object> T allreduce(T value, Class<T> type, BinaryOperator<T> operator) {
        return (T) collectives.allreduce(value, type, (BinaryOperator<Object>) operator);
    }

    /** The same, for a generic type. */
    public <T extends @Nullable Object> T allreduce(T value, ValueType<T> type, BinaryOperator<T> operator) {
        return (T) collectives.allreduce(value, type.type, (BinaryOperator<Object>) operator);
    }

    /**
     * Gives up a large primitive array, so that a later value's array of the same type and length may be received into
     * it. That saves allocating one, which can take longer than the transfer. Do not use the array again.
     */
    public void recycle(Object array) {
        post.recycle(array);
    }

    /** As {@link Communicator#failedRanks}: a receive from any source fails on a death until this has reported it. */
    public int[] failedRanks() {
        return post.failedRanks();
    }

    /** Frees the space on this rank, as closing the session does. Sends and receives under way finish; new ones throw. */
    @Override
    public void close() {
        post.close();
    }
}
