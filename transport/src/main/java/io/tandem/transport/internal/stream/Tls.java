package io.tandem.transport.internal.stream;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * The JDK's TLS 1.3, with a key that is made on the spot. It says nothing of who is at the other end: both ends must go
 * on to sign the stream's {@link TlsStream#fingerprint} with a secret that they share.
 */
public final class Tls {
    private static final int WARM_UP_RECORDS = 600;

    private static final int INTEGER = 0x02;
    private static final int BITS = 0x03;
    private static final int IDENTIFIER = 0x06;
    private static final int TEXT = 0x0c;
    private static final int TIME = 0x17;
    private static final int SEQUENCE = 0x30;
    private static final int SET = 0x31;

    private final SSLContext context;

    public Tls() throws IOException {
        try {
            KeyPair pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
            char[] noPassword = {};
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, noPassword);
            store.setKeyEntry("tandem", pair.getPrivate(), noPassword, new Certificate[] {wrap(pair.getPublic())});
            KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
            keys.init(store, noPassword);
            context = SSLContext.getInstance("TLSv1.3", "SunJSSE");
            context.init(keys.getKeyManagers(), new TrustManager[] {new AnyKey()}, null);
        } catch (GeneralSecurityException e) {
            throw new SSLException("this JVM cannot set up TLS 1.3: " + e.getMessage(), e);
        }
    }

    /**
     * Has the JIT compile the cipher. Only optimised code uses the processor's AES instructions, and it is the number of
     * calls that earns that. Full records would take a hundred megabytes to get there, at a twentieth of the speed. The lengths
     * vary, so that the compiled code has seen every branch and is not thrown away.
     */
    public static void warmUpCipher() {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            SecretKeySpec key = new SecretKeySpec(new byte[16], "AES");
            byte[] data = new byte[1024];
            for (int record = 0; record < WARM_UP_RECORDS; record++) {
                cipher.init(
                        Cipher.ENCRYPT_MODE,
                        key,
                        new GCMParameterSpec(
                                128, ByteBuffer.allocate(12).putInt(record).array()));
                cipher.updateAAD(data, 0, record % 2 * 5);
                for (int call = 0; call < 100; call++) {
                    cipher.update(data, 0, 32, data, 0);
                }
                cipher.doFinal(data, 0, record * 257 % 900, data, 0);
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has AES-GCM", e);
        }
    }

    /** Returns a stream whose handshake is yet to be done. */
    public TlsStream over(SocketChannel socket, boolean dialled) throws SSLException {
        SSLParameters parameters = new SSLParameters(new String[] {"TLS_AES_128_GCM_SHA256"}, new String[] {"TLSv1.3"});
        parameters.setNamedGroups(new String[] {"x25519"});
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(dialled);
        engine.setSSLParameters(parameters);
        return new TlsStream(socket, engine);
    }

    /** The JDK's TLS takes a key only inside a certificate (RFC 5280), and the JDK has no API that makes one. */
    private static Certificate wrap(PublicKey key) throws GeneralSecurityException {
        byte[] ed25519 = der(SEQUENCE, der(IDENTIFIER, new byte[] {43, 101, 112}));
        byte[] commonName = der(IDENTIFIER, new byte[] {85, 4, 3});
        byte[] name = der(SEQUENCE, der(SET, der(SEQUENCE, commonName, der(TEXT, "tandem".getBytes(US_ASCII)))));
        byte[] time = der(TIME, "000101000000Z".getBytes(US_ASCII));
        byte[] serial = der(INTEGER, new byte[] {1});
        byte[] body = der(SEQUENCE, serial, ed25519, name, der(SEQUENCE, time, time), name, key.getEncoded());
        byte[] unsigned = der(SEQUENCE, body, ed25519, der(BITS, new byte[2]));
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(unsigned));
    }

    /** Encodes a value of less than 256 bytes. */
    private static byte[] der(int tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            content.writeBytes(part);
        }
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        value.write(tag);
        if (content.size() > Byte.MAX_VALUE) {
            value.write(0x81);
        }
        value.write(content.size());
        value.writeBytes(content.toByteArray());
        return value.toByteArray();
    }

    private static final class AnyKey extends X509ExtendedTrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
