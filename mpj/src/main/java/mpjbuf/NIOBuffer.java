package mpjbuf;

/** A {@link RawBuffer} of {@code capacity} bytes. */
public record NIOBuffer(int capacity) implements RawBuffer {}
