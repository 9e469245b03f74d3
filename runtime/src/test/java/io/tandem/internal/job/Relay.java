package io.tandem.internal.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands between one rank and its coordinator, records the traffic, and hangs up as a killed JVM would. */
final class Relay implements AutoCloseable {
    final ByteArrayOutputStream fromRank = new ByteArrayOutputStream();
    final ByteArrayOutputStream toRank = new ByteArrayOutputStream();
    private final ServerSocket listener = new ServerSocket(0, 1, Jobs.LOOPBACK);
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    Relay(Jobs jobs) throws IOException {
        Thread.ofPlatform().daemon().start(() -> {
            try {
                sockets.add(listener.accept());
                sockets.add(jobs.connect(jobs.port));
                Thread.ofPlatform().daemon().start(() -> pump(sockets.get(0), sockets.get(1), fromRank));
                pump(sockets.get(1), sockets.get(0), toRank);
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        });
    }

    String endpoint() {
        return "localhost:" + listener.getLocalPort();
    }

    String traffic() {
        return fromRank.toString(ISO_8859_1) + toRank.toString(ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private static void pump(Socket from, Socket to, ByteArrayOutputStream record) {
        byte[] bytes = new byte[4096];
        try (to) {
            for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
                synchronized (record) { // A test that looks sees exactly what has been passed on.
                    record.write(bytes, 0, count);
                    to.getOutputStream().write(bytes, 0, count);
                }
            }
        } catch (IOException ignored) {
            // One side has hung up, and now the other has too.
        }
    }
}
