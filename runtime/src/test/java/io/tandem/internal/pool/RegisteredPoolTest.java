package io.tandem.internal.pool;

import static io.tandem.session.Failures.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.netty.buffer.ByteBuf;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.PoolStatistics;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.internal.data.MemorySpan;
import io.tandem.transport.internal.memory.SharedFile;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class RegisteredPoolTest {
    private static final long LIMIT = 1 << 20;

    private final RegisteredPool pool = new RegisteredPool(LIMIT, null, 0);

    @AfterEach
    void closePool() {
        pool.close();
    }

    @Test
    void allViewsShowTheSameMemory() {
        try (PoolBuffer buffer = pool.acquire(16)) {
            Span.of(new long[] {-1, 42}).copyTo(buffer.span(ElementType.LONG));
            ByteBuf netty = buffer.byteBuf();
            netty.setByte(0, 7);

            assertThat(buffer.segment().getAtIndex(JAVA_LONG, 1)).isEqualTo(42);
            assertThat(buffer.byteBuffer().getLong(8)).isEqualTo(42);
            assertThat(netty.isDirect()).isTrue();
            assertThat(netty.readableBytes()).isEqualTo(16);
            assertThat(netty.release()).isTrue();
            assertThat(buffer.segment().get(JAVA_BYTE, 0)).isEqualTo((byte) 7);
        }
    }

    @Test
    void aBufferHasItsExactSizeAndCountsAsItsClass() {
        long[][] sizesAndClasses = {
            {0, 0}, {1, 64}, {65, 128}, {4096, 4096}, {4097, 8192}, {8193, 12_288}, {LIMIT, LIMIT}
        };
        for (long[] size : sizesAndClasses) {
            try (PoolBuffer buffer = pool.acquire(size[0])) {
                assertThat(buffer.span(ElementType.BYTE).count()).isEqualTo(size[0]);
                assertThat(buffer.byteBuf().capacity()).isEqualTo(size[0]);
                assertThat(pool.statistics().lentBytes()).isEqualTo(size[1]);
            }
        }
        assertThat(pool.statistics())
                .usingRecursiveComparison()
                .ignoringFields("lockedBytes")
                .isEqualTo(new PoolStatistics(0, 0, 0, LIMIT, 0, 0));
    }

    @Test
    void aViewCannotReachTheNextBuffer() {
        Span span = pool.acquire(16).span(ElementType.LONG);

        assertThatExceptionOfType(IndexOutOfBoundsException.class).isThrownBy(() -> span.strided(2, 1, 2));
    }

    @Test
    void aRequestBeyondTheLimitNamesTheLimitAndItsSetting() {
        pool.acquire(4096);
        for (long bytes : new long[] {LIMIT - 4095, Long.MAX_VALUE}) {
            assertThat(pool.tryAcquire(bytes)).isEmpty();
            assertFails(Reason.POOL_EXHAUSTED, () -> pool.acquire(bytes))
                    .hasMessageContainingAll("" + bytes, "" + LIMIT, "TANDEM_POOL_LIMIT");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.acquire(-1))
                .withMessage("buffer size -1 is negative");
    }

    @Test
    void gapsNeverRefuseWhatTheLimitAllows() {
        for (long bytes = 4096; bytes <= LIMIT / 2; bytes *= 2) {
            List<PoolBuffer> filling = new ArrayList<>();
            while (pool.statistics().lentBytes() + bytes <= LIMIT) {
                filling.add(pool.acquire(bytes));
            }
            for (int i = 0; i < filling.size(); i++) {
                if (i % 32 != 1 || bytes > LIMIT / 32) {
                    filling.get(i).close();
                }
            }
        }
        long rest = LIMIT - pool.statistics().lentBytes();

        assertThat(pool.acquire(rest).byteSize()).isEqualTo(rest);
        assertThat(pool.statistics().privateBytes()).isGreaterThan(LIMIT);
    }

    @Test
    void aClosedBufferAndItsSpansStayDeadWhenTheMemoryIsLentAgain() {
        PoolBuffer buffer = pool.acquire(64);
        long address = buffer.segment().address();
        Span span = buffer.span(ElementType.INT).slice(1, 2);
        Span heap = Span.of(new int[2]);
        buffer.close();
        PoolBuffer next = pool.acquire(64);
        buffer.close();

        assertThat(next.segment().address()).isEqualTo(address);
        assertThat(pool.statistics().lentBuffers()).isOne();
        List<Runnable> uses = List.of(
                buffer::segment,
                buffer::byteBuffer,
                buffer::byteBuf,
                () -> buffer.span(ElementType.INT),
                span::segment,
                () -> span.copyTo(heap),
                () -> heap.copyTo(span),
                () -> Reduction.SUM.apply(heap, span),
                MemorySpan.of(span)::retain);
        for (Runnable use : uses) {
            assertThatIllegalStateException().isThrownBy(use::run).withMessageContaining("closed");
        }
    }

    @Test
    void aBufferClosedInFlightReturnsWhenItsLastOperationEnds() {
        PoolBuffer buffer = pool.acquire(LIMIT);
        MemorySpan span = MemorySpan.of(buffer.span(ElementType.BYTE));
        span.retain();
        span.retain();

        buffer.close();
        span.release();
        assertThat(pool.tryAcquire(1)).isEmpty();

        span.release();
        assertThat(pool.tryAcquire(LIMIT)).isPresent();
    }

    @Test
    void closingThePoolReportsLeaksAndLeavesRawViewsSafe() {
        pool.acquire(10).close();
        PoolBuffer leaked = pool.acquire(100);
        MemorySegment segment = leaked.segment();
        ByteBuf netty = leaked.byteBuf();

        assertThat(pool.close().orElseThrow())
                .startsWith("1 pool buffer of 100 bytes in all was never closed")
                .contains(Thread.currentThread().getName());

        assertThatIllegalStateException().isThrownBy(leaked::segment);
        assertThatIllegalStateException().isThrownBy(() -> segment.get(JAVA_BYTE, 0));
        assertThatIllegalStateException().isThrownBy(() -> netty.getLong(0));
        assertThatIllegalStateException().isThrownBy(() -> netty.setBytes(0, new byte[64]));
        assertThatIllegalStateException().isThrownBy(() -> pool.acquire(1)).withMessageContaining("session is closed");
        assertThat(pool.statistics()).isEqualTo(new PoolStatistics(0, 0, 0, 0, 0, 0));
        assertThat(pool.close()).isEmpty();
    }

    @Test
    void aReportOfManyLeaksStaysShort() {
        IntStream.range(0, 1000).forEach(pool::acquire);

        assertThat(pool.close().orElseThrow()).startsWith("1000 pool buffers").endsWith(" and 992 more");
    }

    @Test
    void threadsNeverGetEachOthersMemory() throws Exception {
        borrowFromThreads(pool);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void sharedMemoryIsLentFromTheFileAndMergesAgain() throws Exception {
        long offset = 8192;
        try (SharedFile file = unlinkedFile(offset + RegisteredPool.fileBytes(LIMIT))) {
            RegisteredPool shared = new RegisteredPool(LIMIT, file, offset);
            assertThat(shared.statistics().sharedBytes()).isZero();

            borrowFromThreads(shared);

            assertThat(shared.acquire(LIMIT).segment().address())
                    .isEqualTo(file.memory().address() + offset);
            shared.close();
        }
    }

    private static SharedFile unlinkedFile(long bytes) throws IOException {
        String name = "tandem-test-" + UUID.randomUUID();
        SharedFile file = SharedFile.create(name, bytes);
        SharedFile.unlink(name);
        return file;
    }

    private static void borrowFromThreads(RegisteredPool pool) throws Exception {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Callable<Object>> borrowers = IntStream.range(0, 3)
                    .mapToObj(seed -> Executors.callable(() -> borrowAtRandom(pool, new Random(seed))))
                    .toList();
            for (Future<Object> borrower : threads.invokeAll(borrowers)) {
                borrower.get();
            }
        }
        assertThat(pool.statistics().lentBytes()).isZero();
    }

    private static void borrowAtRandom(RegisteredPool pool, Random random) {
        record Filled(PoolBuffer buffer, MemorySegment contents) {}
        List<Filled> held = new ArrayList<>();
        for (int step = 0; step < 1000 || !held.isEmpty(); step++) {
            Optional<PoolBuffer> lent = step < 1000 && random.nextInt(5) < 3
                    ? pool.tryAcquire(random.nextInt(1 << random.nextInt(17)))
                    : Optional.empty();
            if (lent.isPresent()) {
                byte[] contents = new byte[(int) lent.get().byteSize()];
                random.nextBytes(contents);
                Span.of(contents).copyTo(lent.get().span(ElementType.BYTE));
                held.add(new Filled(lent.get(), MemorySegment.ofArray(contents)));
            } else if (!held.isEmpty()) {
                Filled filled = held.remove(random.nextInt(held.size()));
                assertThat(filled.buffer.segment().address() % 64).isZero();
                assertThat(filled.buffer.segment().mismatch(filled.contents)).isEqualTo(-1);
                filled.buffer.close();
            }
        }
    }
}
