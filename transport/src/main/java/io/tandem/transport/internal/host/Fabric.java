package io.tandem.transport.internal.host;

import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Registrar;
import io.tandem.transport.internal.tcp.TcpLink;
import java.io.IOException;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A faster way between hosts than their sockets, from an optional module. Each of its links starts on a socket and moves
 * over if the other end can. The socket stays, and its end is the link's. One thread at a time may use a fabric.
 */
public interface Fabric {
    /** What a module offers through {@link ServiceLoader}. */
    interface Provider {
        /**
         * Opens a rank's fabric.
         *
         * @param trustsNetwork false to keep it within this host
         * @param survives whether the rank goes on when a peer dies
         * @param sharesHost tells which peers are on this rank's host
         * @throws IOException with a text that names what is missing
         */
        Fabric open(boolean trustsNetwork, boolean survives, IntPredicate sharesHost) throws IOException;
    }

    /** A link that can move from its socket to the fabric. */
    interface Lift extends Link {
        void listen(Receiver receiver);

        /** Tells the peer that no more frames come. It answers by closing the socket. */
        void shutDownOutput();
    }

    /** Returns the provider on the class path, if there is one. */
    static @Nullable Provider provider() {
        try {
            return ServiceLoader.load(Provider.class, Fabric.class.getClassLoader())
                    .findFirst()
                    .orElse(null);
        } catch (ServiceConfigurationError notForThisLoader) {
            return null;
        }
    }

    Registrar registrar();

    /**
     * Takes over a socket's frames.
     *
     * @param whenQuiet runs once the socket has nothing more to bring but its end
     */
    Lift lift(int peer, TcpLink socket, Runnable whenQuiet);

    /**
     * Before anyone listens: waits until the links have moved over, or the time is up.
     *
     * @return the peers whose links have not, each with the reason, or with an empty text if it has made no offer
     */
    SortedMap<Integer, String> awaitLinks(long timeoutNs);

    /** Delivers some of what has arrived, without blocking. Returns how much happened. */
    int poll();

    /** Polls, and returns how long the caller may sleep. Another thread wakes the network up if something happens sooner. */
    long prepareToSleep(long timeoutNs, Network sleeper);

    /** Stops all copies, this rank's and its peers', and frees everything but the sockets. May be called again. */
    void close();
}
