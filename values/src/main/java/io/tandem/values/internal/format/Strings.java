package io.tandem.values.internal.format;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.nio.charset.StandardCharsets;

/** A short string in Latin-1, such as most keys and names, is its length and its bytes. Kryo writes the others. */
final class Strings {
    private static final int OTHER = 255;

    private Strings() {}

    static void write(Output output, String text) {
        if (!writeShort(output, text)) {
            output.writeByte(OTHER);
            output.writeString(text);
        }
    }

    private static boolean writeShort(Output output, String text) {
        byte[] buffer = output.getBuffer();
        int start = output.position() + 1;
        int length = text.length();
        if (length >= OTHER || length > buffer.length - start) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            if (c > 0xFF) {
                return false;
            }
            buffer[start + i] = (byte) c;
        }
        buffer[start - 1] = (byte) length;
        output.setPosition(start + length);
        return true;
    }

    static String read(Input input) {
        int length = input.readByteUnsigned();
        if (length == OTHER) {
            return input.readString();
        }
        int start = input.position();
        if (length > input.limit() - start) {
            return new String(input.readBytes(length), StandardCharsets.ISO_8859_1);
        }
        input.setPosition(start + length);
        return new String(input.getBuffer(), start, length, StandardCharsets.ISO_8859_1);
    }
}
