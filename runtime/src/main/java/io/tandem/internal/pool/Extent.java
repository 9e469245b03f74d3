package io.tandem.internal.pool;

/** A range of a slab, lent or free. */
record Extent(Slab slab, long offset, long bytes) {
    long end() {
        return offset + bytes;
    }
}
