package io.tandem.values.internal.format;

/** How the objects of one class are written and rebuilt in one slot. */
abstract class Form {
    enum Identity {
        /** Holds no other object, and is written wherever it occurs. */
        NONE,
        /** Exists before its contents, which may therefore lead back to it. */
        EARLY,
        /** Is made from its contents. */
        LATE
    }

    final Class<?> type;
    final Identity identity;

    /** The last message in which the encoder named this class, and the number that it got there. */
    long namedIn;

    int number;

    Form(Class<?> type, Identity identity) {
        this.type = type;
        this.identity = identity;
    }

    /** Returns a number that changes with the class's fields. */
    int fingerprint() {
        return 0;
    }

    abstract void write(Encoder encoder, Object value) throws ReflectiveOperationException;

    /** Builds an object. An early one is passed to {@link Decoder#created} with {@code id} before its contents are read. */
    abstract Object read(Decoder decoder, int id) throws ReflectiveOperationException;
}
