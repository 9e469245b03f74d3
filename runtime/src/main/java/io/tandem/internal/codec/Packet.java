package io.tandem.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;

/** A length, a kind and that kind's fields. It is either built with {@code put}, or received and taken apart with {@code next}. */
@SuppressWarnings("EnumOrdinal") // Both ends run the same version.
public final class Packet {
    private static final int MAX_BYTES = 16 << 20;

    /** A longer text, which can only be a stack trace or an answer, is cut. */
    private static final int MAX_TEXT_CHARS = 1 << 20;

    private enum Plain {
        LIST
    }

    /** Takes one item's fields. */
    public interface Reader<T> {
        T read(Packet packet) throws ProtocolException;
    }

    private final Enum<?> kind;
    private ByteBuffer bytes;

    private Packet(Enum<?> kind, ByteBuffer bytes) {
        this.kind = kind;
        this.bytes = bytes;
    }

    public static Packet of(Enum<?> kind) {
        return new Packet(kind, ByteBuffer.allocate(128).putInt(0).put((byte) kind.ordinal()));
    }

    /** Checks the length that a packet begins with. */
    public static int checkLength(int length) throws ProtocolException {
        if (length < 1 || length > MAX_BYTES) {
            throw new ProtocolException("a message of " + length + " bytes");
        }
        return length;
    }

    /** Reads what follows the length. */
    public static Packet decode(ByteBuffer bytes, Enum<?>[] kinds) throws ProtocolException {
        int kind = Byte.toUnsignedInt(bytes.get());
        if (kind >= kinds.length) {
            throw new ProtocolException("a message of unknown kind " + kind);
        }
        return new Packet(kinds[kind], bytes);
    }

    /** Waits for a stream's next packet. */
    public static Packet read(DataInputStream in, Enum<?>[] kinds) throws IOException {
        int length = checkLength(in.readInt());
        byte[] body = in.readNBytes(length);
        if (body.length < length) {
            throw new EOFException();
        }
        return decode(ByteBuffer.wrap(body), kinds);
    }

    public static <T> byte[] encodeAll(Collection<T> items, BiConsumer<T, Packet> writer) {
        ByteBuffer encoded = of(Plain.LIST).putAll(items, writer).encode();
        return remainderOf(encoded.position(Integer.BYTES + 1));
    }

    public static <T> List<T> decodeAll(byte[] bytes, Reader<T> reader) {
        try {
            return new Packet(Plain.LIST, ByteBuffer.wrap(bytes)).nextAll(reader);
        } catch (ProtocolException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a view of its own for each call, so that one packet can go to many ranks. */
    public ByteBuffer encode() {
        return bytes.putInt(0, bytes.position() - Integer.BYTES).duplicate().flip();
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(remainderOf(encode()));
    }

    public Enum<?> kind() {
        return kind;
    }

    public Packet put(int value) {
        withRoom(Integer.BYTES).putInt(value);
        return this;
    }

    public Packet put(long value) {
        withRoom(Long.BYTES).putLong(value);
        return this;
    }

    public Packet put(boolean value) {
        return put(value ? 1 : 0);
    }

    public Packet put(Enum<?> value) {
        return put(value.ordinal());
    }

    public Packet put(byte[] value) {
        withRoom(Integer.BYTES + value.length).putInt(value.length).put(value);
        return this;
    }

    public Packet put(String text) {
        return put(text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS)).getBytes(UTF_8));
    }

    public Packet put(List<String> texts) {
        return putAll(texts, (text, packet) -> packet.put(text));
    }

    public <T> Packet putAll(Collection<T> items, BiConsumer<T, Packet> writer) {
        put(items.size());
        for (T item : items) {
            writer.accept(item, this);
        }
        return this;
    }

    public int nextInt() throws ProtocolException {
        require(Integer.BYTES);
        return bytes.getInt();
    }

    public long nextLong() throws ProtocolException {
        require(Long.BYTES);
        return bytes.getLong();
    }

    public int nextIntBelow(int limit) throws ProtocolException {
        int value = nextInt();
        if (value < 0 || value >= limit) {
            throw new ProtocolException("a " + kind + " message with " + value + " where less than " + limit + " fits");
        }
        return value;
    }

    public boolean nextBoolean() throws ProtocolException {
        return nextIntBelow(2) == 1;
    }

    public <E extends Enum<E>> E nextOf(E[] constants) throws ProtocolException {
        return constants[nextIntBelow(constants.length)];
    }

    public byte[] nextBytes() throws ProtocolException {
        int length = nextInt();
        require(length);
        byte[] value = new byte[length];
        bytes.get(value);
        return value;
    }

    public String nextText() throws ProtocolException {
        return new String(nextBytes(), UTF_8);
    }

    public List<String> nextTexts() throws ProtocolException {
        return nextAll(Packet::nextText);
    }

    public <T> List<T> nextAll(Reader<T> reader) throws ProtocolException {
        List<T> items = new ArrayList<>();
        for (int left = nextInt(); left > 0; left--) {
            items.add(reader.read(this));
        }
        return items;
    }

    public ProtocolException unexpected() {
        return new ProtocolException("an unexpected " + kind + " message");
    }

    private static byte[] remainderOf(ByteBuffer buffer) {
        byte[] rest = new byte[buffer.remaining()];
        buffer.get(rest);
        return rest;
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
