package io.tandem.launcher.internal.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.launcher.internal.host.Binding;
import io.tandem.launcher.internal.host.Order;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads what {@link WireWriter} writes. */
final class WireReader {
    static final int CHUNK_BYTES = 64 << 10;

    private static final int MAX_FIELD_BYTES = 4 << 20;
    private static final int MAX_LINE_LENGTH = 200;

    private final DataInputStream in;

    WireReader(InputStream stream) {
        in = new DataInputStream(new BufferedInputStream(stream, CHUNK_BYTES));
    }

    /** Reads the start of a line of what comes before the first message. */
    String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.readUnsignedByte(); next != '\n'; next = in.readUnsignedByte()) {
            if (line.length() < MAX_LINE_LENGTH) {
                line.append((char) next);
            }
        }
        return line.toString();
    }

    Message kind() throws IOException {
        return constant(Message.class);
    }

    private <E extends Enum<E>> E constant(Class<E> type) throws IOException {
        try {
            return Enum.valueOf(type, text());
        } catch (IllegalArgumentException e) {
            throw garbled();
        }
    }

    int number() throws IOException {
        return in.readInt();
    }

    boolean flag() throws IOException {
        return number() != 0;
    }

    byte[] bytes() throws IOException {
        int length = number();
        if (length < 0 || length > MAX_FIELD_BYTES) {
            throw garbled();
        }
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    String text() throws IOException {
        return new String(bytes(), UTF_8);
    }

    List<String> texts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = number(); left > 0; left--) {
            texts.add(text());
        }
        return texts;
    }

    Order order() throws IOException {
        String jobId = text();
        List<Integer> ranks = texts().stream().map(Integer::valueOf).toList();
        Map<String, String> variables = new HashMap<>();
        for (int left = number(); left > 0; left--) {
            variables.put(text(), text());
        }
        return new Order(
                jobId,
                ranks,
                variables,
                texts(),
                texts(),
                texts(),
                number(),
                text(),
                flag(),
                flag(),
                new Binding(constant(Binding.When.class), number(), flag()),
                number());
    }

    static IOException garbled() {
        return new GarbledException();
    }

    /** The stream holds something other than the next message. */
    static final class GarbledException extends IOException {
        private static final long serialVersionUID = 1;
    }
}
