package io.tandem.internal.job.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.PacketReader;
import io.tandem.transport.internal.stream.SocketStream;
import io.tandem.transport.internal.stream.TlsStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * One side of the proof that both ends of a connection know the secret.
 *
 * <pre>
 * acceptor: greeting (magic, nonce, whether it wants encryption, zeros)
 * dialler:  greeting (magic, nonce, whether it wants encryption, its job and rank)
 * both:     a TLS handshake, if either wants one
 * dialler:  signature
 * acceptor: signature, or zeros to refuse
 * </pre>
 *
 * A signature covers the signer's role, both greetings, the acceptor's name and the TLS connection's fingerprint. So it is
 * of no use on another connection, and nobody can sit between the two ends or talk them out of encrypting. The acceptor
 * signs last, so a stranger who connects gets nothing to guess the secret from.
 */
public final class Handshake {
    public static final String COORDINATOR = "coordinator";

    private static final long MAGIC = 0x54414e44454d0003L; // "TANDEM", 3
    private static final int NONCE_BYTES = 16;
    private static final int WISH_OFFSET = Long.BYTES + NONCE_BYTES;
    private static final int JOB_OFFSET = WISH_OFFSET + 1;
    private static final int RANK_OFFSET = JOB_OFFSET + Long.BYTES;
    public static final int GREETING_BYTES = RANK_OFFSET + Integer.BYTES;

    /** The other side speaks Tandem's protocol, but knows another secret. */
    public static final class WrongSecretException extends ProtocolException {
        private static final long serialVersionUID = 1;

        public WrongSecretException(String message) {
            super(message);
        }
    }

    private final Security security;
    private final byte[] acceptorName;
    private final boolean dialling;
    private final ByteBuffer ownGreeting;
    private final ByteBuffer otherGreeting = ByteBuffer.allocate(GREETING_BYTES);
    private final ByteBuffer otherSignature = ByteBuffer.allocate(Secret.SIGNATURE_BYTES);
    private SocketStream stream;
    private boolean awaitsSignature;

    private Handshake(
            SocketChannel socket,
            Security security,
            boolean encrypt,
            String acceptorName,
            boolean dialling,
            Identity own) {
        this.security = security;
        this.acceptorName = acceptorName.getBytes(UTF_8);
        this.dialling = dialling;
        stream = new SocketStream(socket);
        ownGreeting = ByteBuffer.allocate(GREETING_BYTES)
                .putLong(MAGIC)
                .put(Security.randomBytes(NONCE_BYTES))
                .put((byte) (encrypt ? 1 : 0))
                .putLong(own.job())
                .putInt(own.rank());
    }

    public static Handshake dial(
            SocketChannel socket, Security security, boolean encrypt, String acceptorName, Identity own) {
        return new Handshake(socket, security, encrypt, acceptorName, true, own);
    }

    public static Handshake accept(SocketChannel socket, Security security, boolean encrypt, String ownName)
            throws IOException {
        Handshake handshake = new Handshake(socket, security, encrypt, ownName, false, new Identity(0, 0));
        handshake.send(handshake.ownGreeting.array());
        return handshake;
    }

    public Identity dialler() {
        ByteBuffer greeting = dialling ? ownGreeting : otherGreeting;
        return new Identity(greeting.getLong(JOB_OFFSET), greeting.getInt(RANK_OFFSET));
    }

    /** Returns what carries the connection's bytes once the other side is proven. */
    public SocketStream stream() {
        return stream;
    }

    /** Acts on what has arrived, and returns whether the other side is proven. */
    public boolean advance() throws IOException {
        if (otherGreeting.hasRemaining() && !greet()) {
            return false;
        }
        if (!awaitsSignature) {
            if (stream instanceof TlsStream tls && !tls.shakeHands()) {
                return false;
            }
            awaitsSignature = true;
            if (dialling) {
                send(security.secret.sign(transcript('D')));
                return false;
            }
        }
        if (!PacketReader.fill(otherSignature, stream)) {
            return false;
        }
        boolean proven = security.secret.hasSigned(transcript(dialling ? 'A' : 'D'), otherSignature.array());
        if (!dialling) {
            send(proven ? security.secret.sign(transcript('A')) : new byte[Secret.SIGNATURE_BYTES]);
        }
        if (!proven) {
            throw new WrongSecretException(
                    "wrong secret: every rank of a job needs the same TANDEM_SECRET or TANDEM_SECRET_FILE");
        }
        return true;
    }

    /** Returns whether both greetings are over. */
    private boolean greet() throws IOException {
        boolean complete = PacketReader.fill(otherGreeting, stream);
        long difference = otherGreeting.position() < Long.BYTES ? 0 : otherGreeting.getLong(0) ^ MAGIC;
        if (difference != 0) {
            throw new ProtocolException(
                    difference >>> Short.SIZE == 0
                            ? "another version of Tandem answers there; use one version on all hosts"
                            : "something other than Tandem answers there");
        }
        if (!complete) {
            return false;
        }
        if (dialling) {
            send(ownGreeting.array());
        }
        boolean wanted = ownGreeting.get(WISH_OFFSET) != 0 || otherGreeting.get(WISH_OFFSET) != 0;
        // A negative rank marks a Sentinel, which carries nothing.
        if (wanted && dialler().rank() >= 0) {
            stream = security.tls().over(stream.socket(), dialling);
        }
        return true;
    }

    private byte[] transcript(char role) throws IOException {
        byte[] fingerprint = stream instanceof TlsStream tls ? tls.fingerprint() : new byte[0];
        return ByteBuffer.allocate(Character.BYTES + 2 * GREETING_BYTES + fingerprint.length + acceptorName.length)
                .putChar(role)
                .put((dialling ? otherGreeting : ownGreeting).array())
                .put((dialling ? ownGreeting : otherGreeting).array())
                .put(fingerprint)
                .put(acceptorName)
                .array();
    }

    /** A new socket's buffer holds a whole handshake many times over. */
    private void send(byte[] message) throws IOException {
        if (!stream.write(ByteBuffer.wrap(message))) {
            throw new IOException("the socket had no room for the handshake");
        }
    }
}
