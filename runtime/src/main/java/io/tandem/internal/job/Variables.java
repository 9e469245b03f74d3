package io.tandem.internal.job;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads settings from variables, and words the refusal of a bad one. */
record Variables(Map<String, String> values) {
    /** A blank value counts as unset, as templates and Compose files produce them. */
    @Nullable
    String get(String name) {
        String value = values.get(name);
        return value == null || value.isBlank() ? null : value.strip();
    }

    boolean has(String name) {
        return get(name) != null;
    }

    String require(String name, String purpose) {
        String value = get(name);
        if (value == null) {
            throw new IllegalArgumentException(name + " is not set; it gives " + purpose);
        }
        return value;
    }

    int number(String name, String purpose, int min, int max) {
        String text = require(name, purpose);
        int value = wholeNumber(text);
        if (value < min || value > max) {
            throw malformed(name, text, "a whole number from " + min + " to " + max);
        }
        return value;
    }

    /** Returns a negative number unless the text is a whole one. */
    static int wholeNumber(String text) {
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    static IllegalArgumentException malformed(String name, String value, String expected) {
        return new IllegalArgumentException(name + " is \"" + value + "\", but must be " + expected);
    }
}
