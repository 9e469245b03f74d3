package io.tandem.internal.job.wire;

import io.tandem.internal.job.environment.Endpoint;
import io.tandem.internal.job.environment.PortRange;
import io.tandem.transport.internal.platform.Platform;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/** The socket calls that ranks and coordinator share. */
public final class Sockets {
    /** How long a connection may go unanswered before its port counts as blocked. */
    public static final int CONNECT_SECONDS = 20;

    private static final int KEEPALIVE_IDLE_SECONDS = 5;
    private static final int KEEPALIVE_INTERVAL_SECONDS = 3;
    private static final int KEEPALIVE_PROBES = 5;
    private static final int SENTINEL_PROBES = 6;
    private static final int BACKLOG = 4096;

    private Sockets() {}

    /** Listens on the first free port of a range, and on every interface if {@code address} is null. */
    public static ServerSocketChannel listen(@Nullable InetAddress address, PortRange ports) throws IOException {
        for (int port = ports.first(); ; port++) {
            ServerSocketChannel listener = ServerSocketChannel.open();
            try {
                listener.bind(new InetSocketAddress(address, port), BACKLOG).configureBlocking(false);
                return listener;
            } catch (BindException e) {
                listener.close();
                if (port == ports.last()) {
                    throw new BindException(ports.describeTaken() + " (" + reason(e) + ")");
                }
            }
        }
    }

    /** Starts to connect, and returns a key that is selected when there is news. */
    public static SelectionKey dial(InetSocketAddress address, Selector selector) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            // The kernel may lend this socket the very port that a later listener is told to use.
            channel.setOption(StandardSocketOptions.SO_REUSEADDR, true);
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            return channel.register(
                    selector, channel.connect(address) ? SelectionKey.OP_READ : SelectionKey.OP_CONNECT);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Carries on what {@link #dial} began, and returns whether the connection is made. */
    public static boolean finishDialling(SelectionKey key) throws IOException {
        boolean connected = ((SocketChannel) key.channel()).finishConnect();
        if (connected) {
            key.interestOps(SelectionKey.OP_READ);
        }
        return connected;
    }

    /** Has the kernel give up on a silent host after 20 s. The kernel of a paused JVM still answers. */
    static void keepAlive(SocketChannel channel) throws IOException {
        keepAlive(channel, KEEPALIVE_PROBES);
    }

    /** Gives up after 23 s: where a whole host is gone, its lifeline says so first, and better. */
    public static void keepSentinelAlive(SocketChannel channel) throws IOException {
        keepAlive(channel, SENTINEL_PROBES);
    }

    private static void keepAlive(SocketChannel channel, int probes) throws IOException {
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        Platform platform = Platform.current();
        platform.tuneKeepAlive(channel, ExtendedSocketOptions.TCP_KEEPIDLE, KEEPALIVE_IDLE_SECONDS);
        platform.tuneKeepAlive(channel, ExtendedSocketOptions.TCP_KEEPINTERVAL, KEEPALIVE_INTERVAL_SECONDS);
        platform.tuneKeepAlive(channel, ExtendedSocketOptions.TCP_KEEPCOUNT, probes);
    }

    /** Tells a connection that the other side's kernel ended from one on which it fell silent. */
    public static boolean wasHungUp(IOException e) {
        // The first text is the JDK's own, whatever the locale. The last is that of Windows.
        return e instanceof EOFException
                || reason(e).startsWith("Connection reset")
                || reason(e).equals("Broken pipe")
                || reason(e).startsWith("An established connection was aborted");
    }

    public static String reason(IOException e) {
        return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
    }

    public static String describe(InetSocketAddress address) {
        return new Endpoint(address.getAddress().getHostAddress(), address.getPort()).toString();
    }

    public static void close(@Nullable Closeable socket) {
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException ignored) {
            // The descriptor is released all the same.
        }
    }
}
