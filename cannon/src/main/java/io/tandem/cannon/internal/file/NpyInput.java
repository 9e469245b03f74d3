package io.tandem.cannon.internal.file;

import io.tandem.Npy;
import io.tandem.NpyHeader;
import io.tandem.cannon.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The header of a {@code .npy} file that holds a tensor.
 *
 * @param member the array's name in a {@code .npz}, or null for a file of its own
 */
public record NpyInput(NpyHeader array, @Nullable String member) implements Header {
    static final String MAGIC = "\u0093NUMPY";

    static NpyInput read(Path path, long fileBytes) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return of(NpyHeader.read(in, fileBytes), null);
        }
    }

    static NpyInput of(NpyHeader array, @Nullable String member) throws FormatException {
        if (array.lengths().isEmpty()) {
            throw new FormatException("holds a single number, not a matrix or a tensor");
        }
        return new NpyInput(array, member);
    }

    @Override
    public Shape shape() {
        return Shape.of(array.shape());
    }

    @Override
    public String type() {
        return array.type();
    }

    /** Reads one rank's share. */
    public void read(Path path, Share share) throws IOException {
        if (member == null) {
            Npy.readAlone(path, 0, array, Boxes.of(share));
            return;
        }
        try (Archive archive = new Archive(path)) {
            InputStream in = archive.open(member);
            if (!NpyHeader.read(in, Long.MAX_VALUE).equals(array)) {
                throw new FormatException("was changed while it was being read");
            }
            Npy.readAlone(in, array, Boxes.of(share));
            in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
