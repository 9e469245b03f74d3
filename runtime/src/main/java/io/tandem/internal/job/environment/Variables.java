package io.tandem.internal.job.environment;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads settings from variables, and words the refusal of a bad one. */
public record Variables(Map<String, String> values) {
    /** A blank value counts as unset, as templates and Compose files produce them. */
    @Nullable
    public String get(String name) {
        String value = values.get(name);
        return value == null || value.isBlank() ? null : value.strip();
    }

    public boolean has(String name) {
        return get(name) != null;
    }

    public boolean isOn(String name) {
        String value = Objects.requireNonNullElse(get(name), "0");
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw malformed(name, value, "1 or 0");
        };
    }

    public String require(String name, String purpose) {
        String value = get(name);
        if (value == null) {
            throw new IllegalArgumentException(name + " is not set; it gives " + purpose);
        }
        return value;
    }

    public int number(String name, String purpose, int min, int max) {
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

    public static IllegalArgumentException malformed(String name, String value, String expected) {
        return new IllegalArgumentException(name + " is \"" + value + "\", but must be " + expected);
    }
}
