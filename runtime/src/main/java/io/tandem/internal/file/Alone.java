package io.tandem.internal.file;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Span;
import io.tandem.internal.data.MemorySpan;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Moves one transfer between memory and disk with no help from other ranks, a chunk of its packed data at a time. */
public final class Alone {
    /** Small enough to stay in a core's cache between the copy and the system call. */
    private static final int CHUNK_BYTES = 1 << 18;

    /** A gap between runs that is no larger than this costs less to read than to skip. */
    private static final int SMALL_GAP_BYTES = 4096;

    private final Disk disk;
    private final Arena arena;
    private final Transfer transfer;
    private final MemorySegment memory;
    private final MemorySegment staging;

    /** The packed data that is being moved, and how much of it is done. */
    private MemorySegment chunk = MemorySegment.NULL;

    private long done;

    /** A stretch of the file that was read whole, gaps and all. */
    private MemorySegment sieve = MemorySegment.NULL;

    private long sieveStart;
    private long sieveEnd;
    private long previousEnd = -Tiling.LIMIT;
    private boolean atEndOfFile;

    private Alone(Disk disk, Arena arena, Transfer transfer) {
        this.disk = disk;
        this.arena = arena;
        this.transfer = transfer;
        MemorySegment packed = transfer.data().contiguous();
        boolean direct = packed != null && packed.isNative();
        memory = packed != null && direct ? packed : MemorySegment.NULL;
        staging = direct ? MemorySegment.NULL : arena.allocate(Math.min(CHUNK_BYTES, transfer.bytes()));
    }

    /** Writes each run by itself. Reading and writing back the gaps could undo another rank's write. */
    static void write(Disk disk, Transfer transfer) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            Alone writer = new Alone(disk, arena, transfer);
            for (long from = 0; from < transfer.bytes(); from += CHUNK_BYTES) {
                if (writer.stagesChunkAt(from)) {
                    transfer.data().pack(from, writer.chunk, 0, writer.chunk.byteSize());
                }
                transfer.forEach(from, from + writer.chunk.byteSize(), writer::writeRuns);
            }
        }
    }

    /** Writes a long transfer's last byte ahead of the rest, so that the file grows once and not with every piece. */
    static void writeEnd(Disk disk, Transfer transfer) throws IOException {
        if (transfer.bytes() > CHUNK_BYTES) {
            MemorySegment last = MemorySegment.ofArray(new byte[1]);
            transfer.data().pack(transfer.bytes() - 1, last, 0, 1);
            disk.write(last.asByteBuffer(), transfer.offsetOf(transfer.bytes() - 1));
        }
    }

    /** Returns how many bytes came before the end of the file. */
    public static long read(Disk disk, Transfer transfer) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            Alone reader = new Alone(disk, arena, transfer);
            long from = 0;
            for (; from < transfer.bytes() && !reader.atEndOfFile; from += reader.done) {
                boolean staged = reader.stagesChunkAt(from);
                transfer.forEach(from, from + reader.chunk.byteSize(), reader::readRuns);
                if (staged) {
                    transfer.data().unpack(from, reader.chunk, 0, reader.done);
                }
            }
            return from;
        }
    }

    /** Returns the span of {@code count} runs in a memory. */
    static MemorySpan runs(MemorySegment memory, long at, long length, long stride, long count) {
        Layout run = Layout.of(ElementType.BYTE).repeat(length).resized(0, stride);
        return MemorySpan.of(Span.of(memory.asSlice(at)).as(run, count));
    }

    /** Begins a chunk, and returns whether that is a copy of the span's memory. */
    private boolean stagesChunkAt(long from) {
        long bytes = Math.min(CHUNK_BYTES, transfer.bytes() - from);
        boolean staged = staging.byteSize() > 0;
        chunk = staged ? staging.asSlice(0, bytes) : memory.asSlice(from, bytes);
        done = 0;
        return staged;
    }

    private void writeRuns(long offset, long length, long stride, long count) throws IOException {
        ByteBuffer buffer = chunk.asByteBuffer().position((int) done);
        for (long i = 0; i < count; i++) {
            done += length;
            disk.write(buffer.limit((int) done), offset + i * stride);
        }
    }

    private void readRuns(long offset, long length, long stride, long count) throws IOException {
        for (long i = 0; i < count && !atEndOfFile; ) {
            long at = offset + i * stride;
            boolean close = at > previousEnd && at - previousEnd <= SMALL_GAP_BYTES;
            if (close && at + length > sieveEnd) {
                fillSieve(at);
            }
            long runs = 1;
            if (at >= sieveStart && at + length <= sieveEnd) {
                runs = stride < length ? 1 : Math.min(count - i, (sieveEnd - at - length) / stride + 1);
                if (runs == 1) {
                    MemorySegment.copy(sieve, at - sieveStart, chunk, done, length);
                } else {
                    runs(sieve, at - sieveStart, length, stride, runs).pack(0, chunk, done, runs * length);
                }
                done += runs * length;
            } else {
                long present = disk.read(chunk.asSlice(done, length), at);
                done += present;
                atEndOfFile = present < length;
            }
            previousEnd = at + (runs - 1) * stride + length;
            i += runs;
        }
    }

    private void fillSieve(long start) throws IOException {
        long wanted = transfer.ascends() ? transfer.offsetOf(transfer.bytes() - 1) + 1 - start : SMALL_GAP_BYTES;
        if (sieve.byteSize() == 0) {
            sieve = arena.allocate(Math.min(CHUNK_BYTES, wanted));
        }
        sieveStart = start;
        sieveEnd = start + disk.read(sieve.asSlice(0, Math.min(sieve.byteSize(), wanted)), start);
    }
}
