package io.tandem.values.internal.format;

import java.util.List;

/**
 * An encoded value.
 *
 * @param body the encoding, in pieces, since one array could not hold every value
 * @param arrays the value's large primitive arrays themselves, which the body only refers to
 */
public record Parcel(List<byte[]> body, List<Object> arrays) {}
