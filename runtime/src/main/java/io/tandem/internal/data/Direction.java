package io.tandem.internal.data;

/** Which way bytes move between a span's memory and their packed form. */
enum Direction {
    PACK,
    UNPACK
}
