package io.tandem.values.internal.exchange;

import io.tandem.values.internal.format.Parcel;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * The first message of a letter, and the only one that is matched by the user's tag. It has a largest size, so an ordinary
 * receive can wait for it. Its first byte says whether the rest is a whole value, a reason, or a {@link Slip}.
 */
final class Head {
    static final int MOST_BYTES = 1024;

    private static final byte WHOLE = 0;
    private static final byte REGRET = 1;
    private static final byte SLIP = 2;
    private static final int SLIP_BYTES = 10;

    /**
     * Where to fetch a larger value, and the manifest of its parts. A manifest too long for a head follows it, and is zeros
     * until then.
     *
     * @param trailer whether an empty message follows the parts
     */
    @SuppressWarnings("ArrayRecordComponent") // A long manifest is received into it.
    record Slip(int tag, long[] manifest, boolean trailer) {
        boolean holdsManifest() {
            return manifest.length <= (MOST_BYTES - SLIP_BYTES) / Long.BYTES;
        }
    }

    private Head() {}

    static boolean holds(Letter letter) {
        return !(letter instanceof Letter.Delivery(Parcel parcel))
                || (parcel.arrays().isEmpty()
                        && parcel.body().size() == 1
                        && parcel.body().getFirst().length < MOST_BYTES);
    }

    /** Returns the head of a letter that it {@link #holds}. */
    static byte[] of(Letter letter) {
        return switch (letter) {
            case Letter.Delivery(Parcel parcel) -> marked(WHOLE, parcel.body().getFirst());
            case Letter.Regret(String reason) -> marked(REGRET, reason.getBytes(StandardCharsets.UTF_8));
        };
    }

    static byte[] of(Slip slip) {
        int entries = slip.holdsManifest() ? slip.manifest.length : 0;
        ByteBuffer bytes = ByteBuffer.allocate(SLIP_BYTES + entries * Long.BYTES)
                .put(SLIP)
                .putInt(slip.tag)
                .putInt(slip.manifest.length)
                .put((byte) (slip.trailer ? 1 : 0));
        for (int i = 0; i < entries; i++) {
            bytes.putLong(slip.manifest[i]);
        }
        return bytes.array();
    }

    static boolean isSlip(byte[] head) {
        return head[0] == SLIP;
    }

    static Slip slip(byte[] head) {
        ByteBuffer bytes = ByteBuffer.wrap(head).position(1);
        Slip slip = new Slip(bytes.getInt(), new long[bytes.getInt()], bytes.get() != 0);
        for (int i = 0; slip.holdsManifest() && i < slip.manifest.length; i++) {
            slip.manifest[i] = bytes.getLong();
        }
        return slip;
    }

    static Letter letter(byte[] head, int length) {
        return head[0] == WHOLE
                ? new Letter.Delivery(new Parcel(List.of(Arrays.copyOfRange(head, 1, Math.max(1, length))), List.of()))
                : new Letter.Regret(new String(head, 1, length - 1, StandardCharsets.UTF_8));
    }

    private static byte[] marked(byte mark, byte[] content) {
        byte[] head = new byte[Math.min(1 + content.length, MOST_BYTES)];
        head[0] = mark;
        System.arraycopy(content, 0, head, 1, head.length - 1);
        return head;
    }
}
