package io.tandem.internal.engine;

import io.tandem.transport.internal.Header;

/** All that ranks say to each other. The protocol that serves a frame says what its header's fields mean. */
public enum Frame {
    EAGER,
    CREDIT,
    OFFER,
    CLEAR,
    DATA,
    RETRACT,
    BORROW,
    TAKEN,
    WRITTEN,
    ABANDON,
    AWAITING,
    FINISHED,
    ACCESS,
    ANSWER,
    LOCK,
    GRANT,
    UNLOCK,
    REVIEW,
    ROLL_CALL,
    PRESENT,
    DEATH,
    ABORT,
    REVOKE,
    SUMMONS,
    VOTE,
    LEFT,
    PROPOSAL,
    ACCEPT,
    DECISION,
    GOODBYE;

    /** The largest number that fits beside the frame's kind in a header's type. */
    public static final int MAX_DETAIL = (1 << 24) - 1;

    private static final Frame[] ALL = values();

    /** Returns the header type of this frame. */
    public int type() {
        return type(0);
    }

    /** Returns the header type of this frame with a number of the protocol's own. */
    @SuppressWarnings("EnumOrdinal") // All ranks of a job run the same version.
    public int type(int detail) {
        return detail << 8 | ordinal();
    }

    public static Frame of(Header header) {
        int kind = header.type & 0xFF;
        if (kind >= ALL.length) {
            throw new IllegalStateException("a frame of the unknown kind " + kind + " arrived");
        }
        return ALL[kind];
    }

    public static int detail(Header header) {
        return header.type >>> 8;
    }
}
