package io.tandem.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;

/**
 * One side of the proof that both ends of a connection know the secret. It is alike in every version.
 *
 * <pre>
 * acceptor: magic, nonce
 * dialler:  magic, nonce, its rank, signature
 * acceptor: signature, or zeros to refuse
 * </pre>
 *
 * A signature covers the signer's role, both nonces, the dialler's rank and the acceptor's name, so it is of no use on
 * another connection. The acceptor signs last, so a stranger who connects gets nothing to guess the secret from.
 */
final class Handshake {
    static final String COORDINATOR = "coordinator";

    private static final long MAGIC = 0x54414e44454d0001L; // "TANDEM", 1
    private static final int NONCE_BYTES = 16;
    private static final int GREETING_BYTES = Long.BYTES + NONCE_BYTES;
    private static final int CLAIM_BYTES = GREETING_BYTES + Integer.BYTES + Sha256.DIGEST_BYTES;

    /** The other side speaks Tandem's protocol, but knows another secret. */
    static final class WrongSecretException extends ProtocolException {
        private static final long serialVersionUID = 1;

        WrongSecretException() {
            super("wrong secret: every rank of a job needs the same TANDEM_SECRET or TANDEM_SECRET_FILE");
        }
    }

    private enum Awaiting {
        GREETING,
        CLAIM,
        VERDICT
    }

    private final ByteChannel channel;
    private final Secret secret;
    private final byte[] acceptorName;
    private final byte[] acceptorNonce;
    private final byte[] diallerNonce;
    private int diallerRank;
    private Awaiting awaiting;
    private ByteBuffer input;

    private Handshake(ByteChannel channel, Secret secret, String acceptorName, boolean dialling) {
        this.channel = channel;
        this.secret = secret;
        this.acceptorName = acceptorName.getBytes(UTF_8);
        acceptorNonce = dialling ? new byte[NONCE_BYTES] : Entropy.bytes(NONCE_BYTES);
        diallerNonce = dialling ? Entropy.bytes(NONCE_BYTES) : new byte[NONCE_BYTES];
        awaiting = dialling ? Awaiting.GREETING : Awaiting.CLAIM;
        input = ByteBuffer.allocate(dialling ? GREETING_BYTES : CLAIM_BYTES);
    }

    static Handshake dial(ByteChannel channel, Secret secret, String acceptorName, int ownRank) {
        Handshake handshake = new Handshake(channel, secret, acceptorName, true);
        handshake.diallerRank = ownRank;
        return handshake;
    }

    static Handshake accept(ByteChannel channel, Secret secret, String ownName) throws IOException {
        Handshake handshake = new Handshake(channel, secret, ownName, false);
        handshake.send(ByteBuffer.allocate(GREETING_BYTES)
                .putLong(MAGIC)
                .put(handshake.acceptorNonce)
                .array());
        return handshake;
    }

    int diallerRank() {
        return diallerRank;
    }

    /** Acts on what has arrived, reading nothing past the handshake. Returns whether the other side is proven. */
    boolean advance() throws IOException {
        boolean complete = FrameReader.fill(input, channel);
        if (awaiting != Awaiting.VERDICT && input.position() >= Long.BYTES && input.getLong(0) != MAGIC) {
            throw new ProtocolException("something other than Tandem answers there");
        }
        if (!complete) {
            return false;
        }
        return switch (awaiting) {
            case GREETING -> claim();
            case CLAIM -> judgeClaim();
            case VERDICT -> judgeVerdict();
        };
    }

    private boolean claim() throws IOException {
        input.get(Long.BYTES, acceptorNonce);
        ByteBuffer claim = ByteBuffer.allocate(CLAIM_BYTES)
                .putLong(MAGIC)
                .put(diallerNonce)
                .putInt(diallerRank);
        send(claim.put(secret.sign(transcript('D'))).array());
        awaiting = Awaiting.VERDICT;
        input = ByteBuffer.allocate(Sha256.DIGEST_BYTES);
        return false;
    }

    private boolean judgeClaim() throws IOException {
        byte[] signature = new byte[Sha256.DIGEST_BYTES];
        diallerRank = input.position(Long.BYTES).get(diallerNonce).getInt();
        input.get(signature);
        if (!secret.hasSigned(transcript('D'), signature)) {
            send(new byte[Sha256.DIGEST_BYTES]);
            throw new WrongSecretException();
        }
        send(secret.sign(transcript('A')));
        return true;
    }

    private boolean judgeVerdict() throws WrongSecretException {
        if (!secret.hasSigned(transcript('A'), input.array())) {
            throw new WrongSecretException();
        }
        return true;
    }

    private byte[] transcript(char role) {
        return ByteBuffer.allocate(Character.BYTES + 2 * NONCE_BYTES + Integer.BYTES + acceptorName.length)
                .putChar(role)
                .put(acceptorNonce)
                .put(diallerNonce)
                .putInt(diallerRank)
                .put(acceptorName)
                .array();
    }

    /** A new socket's buffer holds a whole handshake many times over. */
    private void send(byte[] message) throws IOException {
        if (channel.write(ByteBuffer.wrap(message)) < message.length) {
            throw new IOException("the socket had no room for the handshake");
        }
    }
}
