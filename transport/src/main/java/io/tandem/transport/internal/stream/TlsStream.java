package io.tandem.transport.internal.stream;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a connection under TLS.
 *
 * <p>TLS checks a record once all of it has come. If its length were changed on the way, the reader might wait for ever
 * for the rest. So each record holds a count of its bytes, the bytes, and padding up to a multiple of 257: no change to
 * one byte of a length leads to another such multiple.
 */
public final class TlsStream extends SocketStream {
    /** How the message of a damaged stream begins. */
    public static final String CHANGED = "encrypted data was changed on its way";

    private static final int GRID_BYTES = 257;
    private static final int MAX_CONTENT_BYTES = 16384 / GRID_BYTES * GRID_BYTES - Short.BYTES;
    private static final int RECORD_HEADER_BYTES = 5;
    private static final short RECORD_VERSION = 0x0303;
    private static final int MAX_RECORDS_PER_CALL = 16;
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final SSLEngine engine;
    private final int recordBytes;
    private final ByteBuffer count = ByteBuffer.allocate(Short.BYTES);
    private final ByteBuffer padding = ByteBuffer.allocate(GRID_BYTES);
    private final ByteBuffer decrypted;
    private ByteBuffer received;
    private ByteBuffer unsent;

    /** What the peer's TLS adds to a record, modulo the grid. Its first record of data shows this. */
    private int overheadBytes = -1;

    TlsStream(SocketChannel socket, SSLEngine engine) throws SSLException {
        super(socket);
        this.engine = engine;
        recordBytes = engine.getSession().getPacketBufferSize();
        decrypted = ByteBuffer.allocate(recordBytes).flip();
        received = ByteBuffer.allocate(recordBytes).flip();
        unsent = ByteBuffer.allocate(recordBytes).flip();
        engine.beginHandshake();
    }

    /** Carries on with the handshake, as far as what has arrived allows. Returns whether it is complete. */
    public boolean shakeHands() throws IOException {
        while (true) {
            HandshakeStatus status = engine.getHandshakeStatus();
            if (status == HandshakeStatus.NOT_HANDSHAKING) {
                return true;
            } else if (status == HandshakeStatus.NEED_WRAP) {
                finish(engine.wrap(NOTHING, unsent.clear()));
                if (!super.write(unsent.flip())) {
                    throw new IOException("the socket had no room for the handshake");
                }
            } else if (hasRecord()) {
                decrypt();
            } else {
                int length = receiveRecord();
                if (length < 0) {
                    throw new EOFException("the connection was closed");
                } else if (length == 0) {
                    return false;
                }
            }
        }
    }

    /** Returns bytes that the two ends of this TLS connection share, and those of no other. */
    public byte[] fingerprint() throws SSLException {
        return ((ExtendedSSLSession) engine.getSession())
                .exportKeyingMaterialData("EXPORTER-Channel-Binding", new byte[0], 32);
    }

    /** Turns to the socket only if nothing is read ahead, so that a reader can drain that in bounded time. */
    @Override
    public int read(ByteBuffer target) throws IOException {
        int start = target.position();
        while (target.hasRemaining()) {
            if (decrypted.hasRemaining()) {
                int length = Math.min(target.remaining(), decrypted.remaining());
                target.put(decrypted.array(), decrypted.position(), length);
                decrypted.position(decrypted.position() + length);
            } else if (hasRecord()) {
                decrypt();
            } else if (target.position() > start) {
                break;
            } else {
                int length = receiveRecord();
                if (length <= 0) {
                    return length;
                }
            }
        }
        return target.position() - start;
    }

    @Override
    public boolean hasReadAhead() {
        return decrypted.hasRemaining() || hasRecord();
    }

    @Override
    public boolean write(ByteBuffer source) throws IOException {
        return write(source, NOTHING);
    }

    @Override
    public boolean write(ByteBuffer first, ByteBuffer second) throws IOException {
        while (!unsent.hasRemaining() || super.write(unsent)) {
            long records = Math.ceilDiv((long) first.remaining() + second.remaining(), MAX_CONTENT_BYTES);
            if (records == 0) {
                return true;
            }
            int wantedBytes = (int) Math.min(records, MAX_RECORDS_PER_CALL) * recordBytes;
            unsent = unsent.capacity() < wantedBytes ? ByteBuffer.allocate(wantedBytes) : unsent.clear();
            while (unsent.remaining() >= recordBytes && (first.hasRemaining() || second.hasRemaining())) {
                encrypt(first, second);
            }
            unsent.flip();
        }
        return false;
    }

    /** Makes one record. When TLS is changing its keys, that is one of its own, and takes none of the bytes. */
    private void encrypt(ByteBuffer first, ByteBuffer second) throws SSLException {
        int ofFirst = Math.min(first.remaining(), MAX_CONTENT_BYTES);
        int ofSecond = Math.min(second.remaining(), MAX_CONTENT_BYTES - ofFirst);
        ByteBuffer[] parts = {
            count.clear().putShort(0, (short) (ofFirst + ofSecond)),
            first.slice(first.position(), ofFirst),
            second.slice(second.position(), ofSecond),
            padding.clear().limit(Math.floorMod(-(Short.BYTES + ofFirst + ofSecond), GRID_BYTES))
        };
        if (finish(engine.wrap(parts, unsent)).bytesConsumed() > 0) {
            first.position(first.position() + ofFirst);
            second.position(second.position() + ofSecond);
        }
    }

    private void decrypt() throws SSLException {
        int length = nextRecordBytes();
        // The JDK does not look at this field.
        if (overheadBytes >= 0 && received.getShort(received.position() + 1) != RECORD_VERSION) {
            throw damaged(null);
        }
        try {
            finish(engine.unwrap(received, decrypted.clear()));
        } catch (SSLException e) {
            throw damaged(e);
        } finally {
            decrypted.flip();
        }
        if (decrypted.hasRemaining()) {
            overheadBytes = length % GRID_BYTES;
            int contentBytes = decrypted.remaining() < Short.BYTES ? -1 : decrypted.getShort();
            if (contentBytes < 0 || contentBytes > decrypted.remaining()) {
                throw damaged(null);
            }
            decrypted.limit(Short.BYTES + contentBytes);
        }
    }

    /** Reads until a record is complete, and returns 1; or else 0, or -1 at the end of the stream. */
    private int receiveRecord() throws IOException {
        while (!hasRecord()) {
            int length = nextRecordBytes();
            // Records by which TLS changes its keys are shorter than the grid.
            boolean offGrid = overheadBytes >= 0 && length > GRID_BYTES && length % GRID_BYTES != overheadBytes;
            if (offGrid || length > recordBytes) {
                throw damaged(null);
            }
            boolean wasFull = received.limit() == received.capacity();
            received = wasFull && received.capacity() < MAX_RECORDS_PER_CALL * recordBytes
                    ? ByteBuffer.allocate(2 * received.capacity()).put(received)
                    : received.compact();
            try {
                length = super.read(received);
            } finally {
                received.flip();
            }
            if (length <= 0) {
                return length;
            }
        }
        return 1;
    }

    private boolean hasRecord() {
        return received.remaining() >= nextRecordBytes();
    }

    private int nextRecordBytes() {
        return RECORD_HEADER_BYTES
                + (received.remaining() < RECORD_HEADER_BYTES ? 0 : received.getChar(received.position() + 3));
    }

    /** Every call has a whole record and room for one, and neither side closes TLS apart from the socket. */
    private SSLEngineResult finish(SSLEngineResult result) throws SSLException {
        if (result.getStatus() != SSLEngineResult.Status.OK) {
            throw new SSLException("TLS reports " + result.getStatus());
        }
        while (engine.getHandshakeStatus() == HandshakeStatus.NEED_TASK) {
            engine.getDelegatedTask().run();
        }
        return result;
    }

    private static SSLException damaged(@Nullable SSLException cause) {
        String detail = cause == null ? "a record has an impossible header" : cause.getMessage();
        return new SSLException(CHANGED + " (" + detail + ")", cause);
    }
}
