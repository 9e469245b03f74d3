package io.tandem.internal.data;

/** Takes runs of bytes that are consecutive both in memory and in the packed data. */
@FunctionalInterface
public interface RunConsumer {
    void accept(long memoryOffset, long packedOffset, long length);
}
