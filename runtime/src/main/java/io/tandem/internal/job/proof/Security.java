package io.tandem.internal.job.proof;

import io.tandem.transport.internal.stream.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.SocketChannel;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** What a rank or a coordinator protects its connections with. TLS is set up only if one of them needs it. */
public final class Security {
    public static final String TRUSTED = "TANDEM_TRUSTED_NETWORK";

    public final Secret secret;
    public final boolean trustsNetwork;
    private @Nullable Tls tls;

    public Security(Secret secret, boolean trustsNetwork) {
        this.secret = secret;
        this.trustsNetwork = trustsNetwork;
    }

    public static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }

    /** A connection stays within the host if it leads to loopback, or to the very address that it comes from. */
    public boolean wantsEncryption(SocketChannel connected) {
        InetAddress other = connected.socket().getInetAddress();
        return !trustsNetwork
                && !other.isLoopbackAddress()
                && !other.equals(connected.socket().getLocalAddress());
    }

    public synchronized Tls tls() throws IOException {
        if (tls == null) {
            tls = new Tls();
        }
        return tls;
    }
}
