package io.tandem.internal.job.proof;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.wire.Sockets;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;

/** The job's secret, which signs challenges and is never sent. */
public final class Secret {
    public static final int SIGNATURE_BYTES = 32;

    private static final int BLOCK_BYTES = 64;
    private static final int INNER_PAD = 0x36;
    private static final int OUTER_PAD = 0x5c;
    private static final String TEXT = "TANDEM_SECRET";
    private static final String FILE = "TANDEM_SECRET_FILE";
    private static final int MAX_FILE_BYTES = 65_536;
    private static final int LONGEST_PLAIN = 1024;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private final byte[] secret;

    Secret(byte[] secret) {
        this.secret = isPlain(secret) ? secret.clone() : digestOf(secret);
    }

    public static boolean isGiven(Variables variables) {
        return variables.has(TEXT) || variables.has(FILE);
    }

    public static Secret of(String text) {
        return new Secret(text.strip().getBytes(UTF_8));
    }

    public static Secret from(Variables variables) {
        String file = variables.get(FILE);
        if (file == null || variables.has(TEXT)) {
            return of(variables.require(TEXT, "the secret that all ranks share, unless " + FILE + " names a file"));
        }
        byte[] content;
        try (InputStream in = new FileInputStream(file)) {
            content = in.readNBytes(MAX_FILE_BYTES + 1);
        } catch (IOException e) {
            throw new IllegalArgumentException(FILE + " cannot be read: " + Sockets.reason(e), e);
        }
        // One character for each byte, so that a file of random bytes loses nothing.
        String text = new String(content, ISO_8859_1);
        text = text.substring(text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0)
                .strip();
        if (text.isEmpty() || content.length > MAX_FILE_BYTES) {
            throw Variables.malformed(
                    FILE, file, "a file that is not blank and has at most " + MAX_FILE_BYTES + " bytes");
        }
        return new Secret(text.getBytes(ISO_8859_1));
    }

    /** Returns a text that any environment can carry, and from which {@link #of} makes an equal secret. */
    public String text() {
        return new String(secret, UTF_8);
    }

    /** Returns the message's HMAC-SHA-256, as RFC 2104 defines it. */
    public byte[] sign(byte[] message) {
        return keyedDigest(OUTER_PAD, keyedDigest(INNER_PAD, message));
    }

    /** Takes the same time wherever the signature differs. */
    boolean hasSigned(byte[] message, byte[] signature) {
        return MessageDigest.isEqual(sign(message), signature);
    }

    private static boolean isPlain(byte[] secret) {
        boolean plain = secret.length <= LONGEST_PLAIN;
        for (byte each : secret) {
            plain &= each >= ' ' && each <= '~';
        }
        return plain;
    }

    private byte[] keyedDigest(int pad, byte[] message) {
        MessageDigest digest = sha256();
        byte[] key = Arrays.copyOf(secret.length > BLOCK_BYTES ? digest.digest(secret) : secret, BLOCK_BYTES);
        for (int i = 0; i < key.length; i++) {
            key[i] = (byte) (key[i] ^ pad);
        }
        digest.update(key);
        return digest.digest(message);
    }

    private static byte[] digestOf(byte[] secret) {
        return HexFormat.of().formatHex(sha256().digest(secret)).getBytes(UTF_8);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
