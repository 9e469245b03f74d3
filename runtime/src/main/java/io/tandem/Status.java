package io.tandem;

/**
 * The envelope of a message that was received or probed.
 *
 * @param source the sender's rank in the communicator
 * @param bytes the size of the packed data
 * @param cancelled whether the receive was cancelled, and so took no message
 */
public record Status(int source, int tag, long bytes, boolean cancelled) {
    /** The status of a request that receives no single message, such as a send or a collective. */
    public static final Status EMPTY = new Status(Communicator.ANY_SOURCE, Communicator.ANY_TAG, 0, false);

    /** Returns how many whole elements of {@code type} the message holds. */
    public long count(ElementType type) {
        return bytes / type.byteSize();
    }
}
