package io.tandem;

import io.tandem.internal.npy.HeaderText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.List;

/**
 * What a {@code .npy} file says of its array.
 *
 * @param type NumPy's code for the numbers: a letter for the kind (b, i, u, f or c) and the size in bytes, as in "f8"
 * @param fortranOrder whether the first index changes fastest in the file. Blocks are read in C order all the same.
 * @param headerBytes how far after the header's start the numbers begin
 */
public record NpyHeader(List<Long> lengths, String type, ByteOrder byteOrder, boolean fortranOrder, long headerBytes) {
    public NpyHeader {
        lengths = List.copyOf(lengths);
    }

    /**
     * Reads a header of version 1 to 3, and leaves the stream at the first number.
     *
     * @param bytes the size of the file or the archive's member, header included; {@code Long.MAX_VALUE} if unknown
     * @throws IOException if it is malformed, holds other things than numbers, or promises more than {@code bytes}
     */
    public static NpyHeader read(InputStream in, long bytes) throws IOException {
        HeaderText text = HeaderText.read(in, bytes);
        return new NpyHeader(text.lengths(), text.type(), text.byteOrder(), text.fortranOrder(), text.headerBytes());
    }

    /** Returns the {@link #lengths} of the axes, as an array. */
    public long[] shape() {
        return lengths.stream().mapToLong(Long::longValue).toArray();
    }
}
