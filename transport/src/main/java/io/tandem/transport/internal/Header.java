package io.tandem.transport.internal;

/** The fixed part of a frame. What its fields mean is the sender's business. Mutable, so that frames cost no garbage. */
public final class Header {
    /** Its size on a link, the payload's length included. Half a cache line, so that a small frame fills one. */
    public static final int BYTES = 32;

    /** What {@link Link#peek} gives when the next thing on a link is not for peeking at. No frame has its type. */
    public static final Header OBSTACLE = new Header().set(-1, 0, 0, 0);

    /** The type of the frames by which a fabric runs a link. A rank that has no fabric ignores them. */
    public static final int OF_FABRIC = -2;

    /** The length of the payload, in a header that {@link Link#peek} gives. */
    public int length;

    public int type;
    public long first;
    public long second;
    public long third;

    public Header set(int type, long first, long second, long third) {
        this.type = type;
        this.first = first;
        this.second = second;
        this.third = third;
        return this;
    }

    public Header copy() {
        return new Header().set(type, first, second, third);
    }
}
