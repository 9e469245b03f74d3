package io.tandem.internal.npy;

import io.tandem.Span;

/** A rank's part of an array as the user gave it, unchecked. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Piece(long[] start, long[] count, Span data) {}
