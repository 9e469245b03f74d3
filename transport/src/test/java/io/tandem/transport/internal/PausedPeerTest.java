package io.tandem.transport.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class PausedPeerTest {
    private final Executor threads = task -> Thread.ofPlatform().daemon().start(task);
    private final CompletableFuture<Void> paused = new CompletableFuture<>();
    private final CompletableFuture<Void> resumed = new CompletableFuture<>();

    @Test
    void aRankGetsItsMemoryBackOnlyOnceAPeersCopyIsOver() throws Exception {
        List<Network> ranks = Wiring.SHM.connect();
        Network owner = ranks.get(0);
        Network visitor = ranks.get(1);
        try {
            PeerMemory.Near memory = (PeerMemory.Near) visitor.link(0).peerMemory();
            CompletableFuture<Boolean> copy =
                    CompletableFuture.supplyAsync(() -> memory.write(0, new Pausing(), 0, 0), threads);
            paused.get();
            CompletableFuture<Void> withdrawal = CompletableFuture.runAsync(owner::withdrawMemory, threads);
            assertThatThrownBy(() -> withdrawal.get(1, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);

            resumed.complete(null);
            withdrawal.get();
            assertThat(copy.get()).isTrue();
            assertThat(memory.write(0, Bytes.NONE, 0, 0)).isFalse();
        } finally {
            ranks.forEach(Network::close);
        }
    }

    private final class Pausing implements Payload {
        @Override
        public long byteSize() {
            return 0;
        }

        @Override
        public void pack(long offset, MemorySegment target, long targetOffset, long length) {
            paused.complete(null);
            resumed.join();
        }

        @Override
        public void unpack(long offset, MemorySegment source, long sourceOffset, long length) {
            throw new AssertionError("it is only read");
        }

        @Override
        public MemorySegment contiguous() {
            return null;
        }
    }
}
