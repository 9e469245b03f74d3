package io.tandem.internal.pool;

import io.tandem.PoolBuffer;
import io.tandem.PoolStatistics;
import io.tandem.transport.internal.memory.SharedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Fills a pool of 8 MiB with buffers of 1 MiB, writes every byte, and prints the statistics in MiB. */
final class PoolProbe {
    private static final int MIB = 1 << 20;
    private static final int BUFFERS = 8;

    private PoolProbe() {}

    public static void main(String[] arguments) throws IOException {
        String name = "tandem-test-" + UUID.randomUUID();
        try (SharedFile file = SharedFile.create(name, RegisteredPool.fileBytes(BUFFERS * MIB))) {
            SharedFile.unlink(name);
            RegisteredPool pool = new RegisteredPool(BUFFERS * MIB, file, 0);
            List<PoolBuffer> buffers = new ArrayList<>();
            for (int i = 0; i < BUFFERS; i++) {
                buffers.add(pool.acquire(MIB));
            }
            long kernelLockedMib = kernelLockedKib() / 1024;
            for (PoolBuffer buffer : buffers) {
                buffer.segment().fill((byte) 1);
                buffer.byteBuf().setLong(0, 1);
            }
            PoolStatistics statistics = pool.statistics();
            System.out.printf(
                    "shared %d private %d fallbacks %d locked %d kernel-locked %d",
                    statistics.sharedBytes() / MIB,
                    statistics.privateBytes() / MIB,
                    statistics.fallbacks(),
                    statistics.lockedBytes() / MIB,
                    kernelLockedMib);
            pool.close();
        }
        System.out.print(" then " + kernelLockedKib());
    }

    private static long kernelLockedKib() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmLck:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
