package io.tandem.launcher.internal.ssh;

import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds, on a remote host, one of the launcher's addresses that leads to its coordinator. */
final class Routes {
    private static final int CONNECT_MS = 8000;

    /** The addresses of one kind are tried together, and only after those of the kinds before it have failed. */
    private enum Kind {
        /** Where ssh or srun came from. Behind a jump host, this is none of the launcher's. */
        ORIGIN,
        OTHER,
        /** Such as loopback and docker0. It leads to the launcher only if the two hosts are one. */
        ALSO_OURS
    }

    private Routes() {}

    /** @param origin begins with the address that ssh or srun came from */
    static InetAddress choose(List<InetAddress> launcher, int port, @Nullable String origin) {
        SortedMap<Kind, List<InetAddress>> byKind = launcher.stream()
                .collect(Collectors.groupingBy(address -> kindOf(address, origin), TreeMap::new, Collectors.toList()));
        String firstFailure = null;
        for (List<InetAddress> addresses : byKind.values()) {
            try {
                return firstToAnswer(addresses, port);
            } catch (ExecutionException e) {
                String tried =
                        addresses.stream().map(InetAddress::getHostAddress).collect(Collectors.joining(", "));
                String reason = e.getCause() == null ? "" : e.getCause().getMessage();
                firstFailure = firstFailure != null ? firstFailure : tried + " (" + reason + ")";
            }
        }
        throw new LaunchException("cannot reach port " + port + " of the launcher at " + firstFailure
                + ". If a firewall is between them, open some ports and name them with --port-range;"
                + " to choose another network, use --interface");
    }

    static InetAddress probe(InetAddress address, int port) throws IOException {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(new InetSocketAddress(address, port), CONNECT_MS);
            return address;
        }
    }

    private static InetAddress firstToAnswer(List<InetAddress> addresses, int port) throws ExecutionException {
        // Virtual threads, because cancelling one ends its connection attempt.
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            return threads.invokeAny(addresses.stream()
                    .<Callable<InetAddress>>map(address -> () -> probe(address, port))
                    .toList());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ExecutionException(e);
        }
    }

    private static Kind kindOf(InetAddress address, @Nullable String origin) {
        try {
            if (NetworkInterface.getByInetAddress(address) != null) {
                return Kind.ALSO_OURS;
            }
            return origin != null && address.equals(InetAddress.ofLiteral(origin.split(" ", 2)[0]))
                    ? Kind.ORIGIN
                    : Kind.OTHER;
        } catch (SocketException | IllegalArgumentException e) {
            return Kind.OTHER;
        }
    }
}
