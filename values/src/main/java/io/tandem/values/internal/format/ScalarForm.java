package io.tandem.values.internal.format;

/** A boxed primitive or a string. */
final class ScalarForm extends Form {
    private final Scalar scalar;

    ScalarForm(Class<?> type, Scalar scalar) {
        super(type, Identity.NONE);
        this.scalar = scalar;
    }

    @Override
    void write(Encoder encoder, Object value) {
        scalar.write(encoder.output, value);
    }

    @Override
    Object read(Decoder decoder, int id) {
        return scalar.read(decoder.input);
    }
}
