package io.tandem.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.ProtocolException;
import java.nio.ByteBuffer;

/**
 * A message between a rank and the coordinator: a length, a kind, and the fields that the kind lists. A frame is
 * either built with {@code put}, or received and taken apart with {@code next}.
 */
final class Frame {
    static final int MAX_BYTES = 16 << 20;

    /** A longer text, which can only be a stack trace or an answer, is cut. */
    static final int MAX_TEXT_CHARS = 1 << 20;

    enum Kind {
        /** From a rank, first: version, size, host. This and REFUSED are alike in every version. */
        HELLO,
        /** To a rank that has no place in the job: the reason. */
        REFUSED,
        /** To a rank: 1 if the job is confined to one host, else 0. */
        WELCOME,
        /** From a rank that opens a session: its {@link Host#identity} and {@link Contact}, and its {@link Terms}. */
        JOIN,
        /** To all ranks, once all have sent JOIN: the {@link Roster}. */
        ROSTER,
        /** To a rank that is early for the next job on this port. */
        REDIAL,
        /** From a rank whose time to join is up: the timeout, in words. */
        OUT_OF_TIME,
        /** From a rank that cannot go on: exit code, 1 if another's failure may have caused it, cause. */
        FAULT,
        /** From a rank whose link broke: peer, cause. */
        LOST,
        /** To all ranks: the job's first failure. */
        FAILED,
        /** To all ranks: the question's number and text. */
        QUESTION,
        /** From a rank: the question's number, 1 if it has an answer, and the answer. */
        ANSWER,
        /** From a rank: topic and data. */
        TELL,
        /** From a rank that has closed a session. */
        LEAVE,
        /** To all ranks when rank 0, the coordinator's host, has closed: the lifeline's end is no failure now. */
        HOST_LEFT,
        /** From a rank that closes while it handles an exception. */
        UNWINDING,
        /** From a rank that ends even a job that survives: as FAULT. */
        ABORT,
        /** From a rank of a job that survives, which leaves its session because of an exception. */
        DYING,
        /** From such a rank, which has declared a silent peer dead: peer, cause. */
        ACCUSE,
        /** To the ranks of a job that survives: a rank that has died. */
        DEAD,
        /** From a rank: the request's number, a {@link NameAction}, the name and a port. */
        NAME,
        /** From a rank: the request's number and a {@link SpawnOrder}. */
        SPAWN,
        /** To a rank: the request's number, 1 if it has succeeded, and the result or the cause. */
        REPLY,
        /** Between the leaders of two jobs: bytes. */
        MEETING
    }

    private static final Kind[] KINDS = Kind.values();

    private final Kind kind;
    private ByteBuffer bytes;

    private Frame(Kind kind, ByteBuffer bytes) {
        this.kind = kind;
        this.bytes = bytes;
    }

    @SuppressWarnings("EnumOrdinal") // The handshake has checked that both sides run one version.
    static Frame of(Kind kind) {
        return new Frame(kind, ByteBuffer.allocate(128).putInt(0).put((byte) kind.ordinal()));
    }

    /** Reads what follows the length, which is at least one byte. */
    static Frame decode(ByteBuffer bytes) throws ProtocolException {
        int kind = Byte.toUnsignedInt(bytes.get());
        if (kind >= KINDS.length) {
            throw new ProtocolException("a message of unknown kind " + kind);
        }
        return new Frame(KINDS[kind], bytes);
    }

    /** Returns a view of its own for each call, so that one frame can go to many ranks. */
    ByteBuffer encode() {
        return bytes.putInt(0, bytes.position() - Integer.BYTES).duplicate().flip();
    }

    Kind kind() {
        return kind;
    }

    Frame put(int value) {
        withRoom(Integer.BYTES).putInt(value);
        return this;
    }

    Frame put(long value) {
        withRoom(Long.BYTES).putLong(value);
        return this;
    }

    Frame put(boolean value) {
        return put(value ? 1 : 0);
    }

    Frame put(byte[] value) {
        withRoom(Integer.BYTES + value.length).putInt(value.length).put(value);
        return this;
    }

    Frame put(String text) {
        return put(text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS)).getBytes(UTF_8));
    }

    int nextInt() throws ProtocolException {
        require(Integer.BYTES);
        return bytes.getInt();
    }

    long nextLong() throws ProtocolException {
        require(Long.BYTES);
        return bytes.getLong();
    }

    int nextIntBelow(int limit) throws ProtocolException {
        int value = nextInt();
        if (value < 0 || value >= limit) {
            throw new ProtocolException("a " + kind + " message with " + value + " where less than " + limit + " fits");
        }
        return value;
    }

    boolean nextBoolean() throws ProtocolException {
        return nextIntBelow(2) == 1;
    }

    byte[] nextBytes() throws ProtocolException {
        int length = nextInt();
        require(length);
        byte[] value = new byte[length];
        bytes.get(value);
        return value;
    }

    String nextText() throws ProtocolException {
        return new String(nextBytes(), UTF_8);
    }

    ProtocolException unexpected() {
        return new ProtocolException("an unexpected " + kind + " message");
    }

    private void require(int length) throws ProtocolException {
        if (length < 0 || length > bytes.remaining()) {
            throw new ProtocolException("a truncated " + kind + " message");
        }
    }

    private ByteBuffer withRoom(int length) {
        if (bytes.remaining() < length) {
            bytes = ByteBuffer.allocate(2 * bytes.position() + length).put(bytes.flip());
        }
        return bytes;
    }
}
