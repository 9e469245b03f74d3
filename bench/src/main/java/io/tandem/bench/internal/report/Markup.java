package io.tandem.bench.internal.report;

import java.util.Locale;

/** Builds HTML and SVG. Texts and attributes' values are always escaped. */
final class Markup {
    private final StringBuilder markup = new StringBuilder();

    /** Opens an element. {@code attributes} are names and values in turn. */
    Markup open(String tag, Object... attributes) {
        markup.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            Object value = attributes[i + 1];
            String text =
                    value instanceof Double number ? String.format(Locale.ROOT, "%.1f", number) : value.toString();
            markup.append(' ')
                    .append(attributes[i])
                    .append("=\"")
                    .append(escape(text))
                    .append('"');
        }
        markup.append('>');
        return this;
    }

    Markup close(String tag) {
        markup.append("</").append(tag).append(">\n");
        return this;
    }

    /** Adds a whole element that holds only text. */
    Markup add(String tag, String text, Object... attributes) {
        open(tag, attributes);
        markup.append(escape(text));
        return close(tag);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    @Override
    public String toString() {
        return markup.toString();
    }
}
