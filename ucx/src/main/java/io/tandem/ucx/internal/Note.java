package io.tandem.ucx.internal;

import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;

/** A frame that the two ends of a link exchange for themselves. {@link Changeover} and {@link Connection} say what its fields mean. */
record Note(Header header, Bytes payload) {
    enum Kind {
        OFFER,
        REFUSAL,
        HELLO,
        SWITCH,
        KEY_WANTED,
        KEY,
        DATA_WANTED,
        END
    }

    private static final Kind[] KINDS = Kind.values();

    static Note of(Kind kind) {
        return of(kind, 0, 0);
    }

    static Note of(Kind kind, long second, long third) {
        return of(kind, second, third, new byte[0]);
    }

    @SuppressWarnings("EnumOrdinal") // All ranks run the same version.
    static Note of(Kind kind, long second, long third, byte[] payload) {
        return new Note(new Header().set(Header.OF_FABRIC, kind.ordinal(), second, third), Bytes.of(payload));
    }

    static Kind kindOf(Header header) {
        return KINDS[Math.toIntExact(header.first)];
    }

    int length() {
        return (int) payload.byteSize();
    }
}
