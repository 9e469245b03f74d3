package io.tandem.transport.internal.platform;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.SocketException;
import java.net.SocketOption;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Windows, macOS and any other system, through Java alone. */
final class Portable implements Platform {
    @Override
    public Path sharedFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    @Override
    public @Nullable String sharedFolderIdentity() {
        return null;
    }

    @Override
    public @Nullable String hostName() {
        return System.getenv("COMPUTERNAME");
    }

    @Override
    public @Nullable MemorySegment function(String name) {
        return null;
    }

    @Override
    public BitSet allowedCores() {
        throw new IllegalArgumentException("pinning a thread needs Linux");
    }

    @Override
    public void tuneKeepAlive(SocketChannel channel, SocketOption<Integer> option, int value) throws IOException {
        try {
            channel.setOption(option, value);
        } catch (UnsupportedOperationException | SocketException _) {
            // The system's own timer then applies. It matters only when another host falls silent.
        }
    }

    @Override
    public boolean hasAncestorWithThread(String threadName, List<String> variables) {
        return false;
    }
}
