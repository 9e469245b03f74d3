package io.tandem.bench.internal.measure;

import io.tandem.Session;
import io.tandem.Span;
import io.tandem.bench.internal.Memory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.function.Consumer;

/** The kinds of memory from which {@link SendOnce} sends. */
enum Source {
    FRESH,
    HEAP,
    FILE,
    POOL,
    /** A window in the pool, from which the receivers fetch. */
    GET;

    /** Returns new memory of this kind, which {@code writer} has filled. */
    Buffer allocate(Session session, long bytes, Consumer<Span> writer) {
        Memory memory = switch (this) {
            case FRESH, FILE -> Memory.DIRECT;
            case HEAP -> Memory.HEAP;
            case POOL, GET -> Memory.POOL;
        };
        Buffer buffer = Buffer.allocate(session, memory, bytes);
        writer.accept(buffer.span());
        if (this != FILE) {
            return buffer;
        }
        try (buffer) {
            return saveAndMap(buffer.span().segment().orElseThrow());
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot write " + bytes + " bytes in " + System.getProperty("java.io.tmpdir"), e);
        }
    }

    /** The mapping is new, so its first reader faults in every page, as with a file that a program has just opened. */
    @SuppressWarnings("MustBeClosedChecker") // The buffer closes the arena.
    private static Buffer saveAndMap(MemorySegment contents) throws IOException {
        try (FileChannel file = FileChannel.open(
                Files.createTempFile("tandem-bench", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            ByteBuffer bytes = contents.asByteBuffer();
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
            Arena arena = Arena.ofShared();
            return new Buffer(
                    Span.of(file.map(FileChannel.MapMode.READ_ONLY, 0, contents.byteSize(), arena)), arena::close);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
