package io.tandem.values.internal.format;

import java.util.function.Function;

/** A value that its {@code toString} describes in full. */
final class TextForm extends Form {
    private final Function<String, Object> parse;

    TextForm(Class<?> type, Function<String, Object> parse) {
        super(type, Identity.NONE);
        this.parse = parse;
    }

    @Override
    void write(Encoder encoder, Object value) {
        Strings.write(encoder.output, value.toString());
    }

    @Override
    Object read(Decoder decoder, int id) {
        return parse.apply(Strings.read(decoder.input));
    }
}
