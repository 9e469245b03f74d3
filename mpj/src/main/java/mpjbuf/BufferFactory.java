package mpjbuf;

/** Makes a {@link RawBuffer}. */
public final class BufferFactory {
    private BufferFactory() {}

    /** Returns one of {@code size} bytes. */
    public static RawBuffer create(int size) {
        return new NIOBuffer(size);
    }

    /** Leaves the buffer to the garbage collector. */
    public static void destroy(RawBuffer buffer) {}
}
