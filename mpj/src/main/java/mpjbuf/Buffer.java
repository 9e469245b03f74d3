package mpjbuf;

import java.util.Arrays;

/** Packed data, which grows as needed. A message of {@code MPI.PACKED} carries all of it, whatever the count says. */
public class Buffer {
    private byte[] bytes;
    private int size;

    /** Makes an empty buffer. An {@code Irecv} into it takes up to {@code capacity} bytes. */
    public Buffer(int capacity) {
        bytes = new byte[capacity];
    }

    /** As {@link #Buffer(int)}. No room is set aside for headers. */
    public Buffer(RawBuffer buffer, int offset, int capacity) {
        this(Math.max(buffer.capacity(), capacity));
    }

    /** Returns the number of bytes that have been packed or received. */
    public int getSize() {
        return size;
    }

    /** Cuts the data short, or makes room for more. */
    public void setSize(int size) {
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size, 2 * bytes.length));
        }
        this.size = size;
    }

    /** Returns the array that starts with the data. {@link #setSize} may replace it. */
    public byte[] array() {
        return bytes;
    }

    /** Returns the present capacity, in the form that {@link BufferFactory#destroy} takes. */
    public RawBuffer getStaticBuffer() {
        return new NIOBuffer(bytes.length);
    }

    /** Does nothing, since the data can be read at any time. */
    public void commit() {}

    /** Empties the buffer. */
    public void clear() {
        size = 0;
    }

    /** As {@link #clear}. */
    public void free() {
        clear();
    }
}
