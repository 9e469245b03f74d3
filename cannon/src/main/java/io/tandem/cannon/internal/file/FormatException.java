package io.tandem.cannon.internal.file;

import java.io.EOFException;
import java.io.IOException;

/** A file is not what its format demands, or is of a kind that is not supported. */
final class FormatException extends IOException {
    private static final long serialVersionUID = 1;
    private static final int MAX_QUOTED_LENGTH = 60;

    FormatException(String message) {
        super(message);
    }

    FormatException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Puts the JDK's terse complaints about compressed data into a sentence. */
    static FormatException ofCompression(String format, IOException cause) {
        return new FormatException(
                cause instanceof EOFException
                        ? "is truncated: it ends inside its " + format + " data"
                        : "its " + format + " data is damaged or cut short: "
                                + quote(String.valueOf(cause.getMessage())),
                cause);
    }

    /** Returns text from a file in a form that is safe to print: short, and with nothing invisible in it. */
    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("'");
        text.chars()
                .limit(MAX_QUOTED_LENGTH)
                .forEach(c -> quoted.append(c >= ' ' && c <= '~' ? Character.toString(c) : "\\u%04x".formatted(c)));
        return quoted + (text.length() > MAX_QUOTED_LENGTH ? "...'" : "'");
    }
}
