package mpjbuf;

/** Says how large a {@link Buffer} is at first. */
public interface RawBuffer {
    /** Returns the size in bytes. */
    int capacity();
}
