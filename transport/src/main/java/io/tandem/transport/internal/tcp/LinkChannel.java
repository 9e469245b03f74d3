package io.tandem.transport.internal.tcp;

import io.netty.channel.IoEvent;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoEvent;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A link's socket as Netty watches it. It is a bare handle, because a Netty channel's pipeline and allocator would add a
 * sixth to a rank's start and allocate for each write.
 */
final class LinkChannel implements NioIoHandle {
    private final SocketChannel socket;
    private final TcpReader reader;
    private final DrivenLoop loop;
    private @Nullable IoRegistration registration;
    private NioIoOps interest = NioIoOps.NONE;
    private boolean open = true;
    private boolean outputShutDown;

    LinkChannel(SocketChannel socket, TcpReader reader, DrivenLoop loop) {
        this.socket = socket;
        this.reader = reader;
        this.loop = loop;
    }

    void register() {
        try {
            socket.configureBlocking(false);
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        registration = loop.register(this);
        watch(NioIoOps.READ, true);
    }

    boolean isOpen() {
        return open;
    }

    /** Reads without asking the selector first, which saves a system call when data is likely. */
    void readNow() {
        try {
            if (open && !reader.read()) {
                close();
            }
        } catch (IOException | RuntimeException e) {
            fail(e);
        }
    }

    void readLeftovers() {
        if (reader.hasLeftovers()) {
            readNow();
        }
    }

    /** A write has failed. The link ends once all that had arrived is read, even if the socket itself is sound. */
    void endAfterReading(IOException cause) {
        if (open && !outputShutDown) {
            reader.failWhenDrained(cause);
            loop.execute(this::readNow);
        }
    }

    /** Keeps data from ending a select, if it only trickles in. Returns the time until {@link #endNap} is due, or 0. */
    long beginNap() {
        long napNs = reader.napNs();
        if (napNs > 0) {
            watch(NioIoOps.READ, false);
        }
        return napNs;
    }

    void endNap() {
        if (!interest.contains(NioIoOps.READ)) {
            watch(NioIoOps.READ, true);
            readNow();
        }
    }

    /** Says whether room in the socket should end a select. */
    void watchForRoom(boolean wanted) {
        watch(NioIoOps.WRITE, wanted);
    }

    void shutDownOutput() {
        outputShutDown = true;
        try {
            socket.shutdownOutput();
        } catch (IOException _) {
            // The connection has ended already, as the reader finds.
        }
    }

    /** Closes the socket, and tells the receiver at once. */
    void end() {
        close();
        loop.runTasks();
    }

    /** The receiver hears of it from a task, since it may be in the middle of a frame of its own. */
    @Override
    public void close() {
        if (open) {
            open = false;
            Objects.requireNonNull(registration).cancel();
            loop.execute(reader::ended);
            try {
                socket.close();
            } catch (IOException _) {
                // It is closed all the same.
            }
        }
    }

    @Override
    public SocketChannel selectableChannel() {
        return socket;
    }

    @Override
    public void handle(IoRegistration unused, IoEvent event) {
        try {
            if (((NioIoEvent) event).ops().contains(NioIoOps.READ)) {
                readNow();
            }
        } catch (Error e) {
            fail(e);
        }
    }

    private void fail(Throwable cause) {
        reader.failed(cause);
        close();
    }

    private void watch(NioIoOps kind, boolean wanted) {
        interest = wanted ? interest.with(kind) : interest.without(kind);
        if (open) {
            Objects.requireNonNull(registration).submit(interest);
        }
    }
}
