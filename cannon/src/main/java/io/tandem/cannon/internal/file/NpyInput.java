package io.tandem.cannon.internal.file;

import io.tandem.Npy;
import io.tandem.NpyHeader;
import io.tandem.cannon.Field;
import io.tandem.cannon.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The header of a {@code .npy} file that holds a tensor. */
public record NpyInput(NpyHeader array) implements Header {
    static final String MAGIC = "\u0093NUMPY";

    static NpyInput read(Path path, long fileBytes) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            NpyHeader array = NpyHeader.read(in, fileBytes);
            if (array.lengths().isEmpty()) {
                throw new FormatException("holds a single number, not a matrix or a tensor");
            }
            return new NpyInput(array);
        }
    }

    @Override
    public Shape shape() {
        return Shape.of(array.shape());
    }

    @Override
    public Field field() {
        return array.type().startsWith("c") ? Field.COMPLEX : Field.REAL;
    }

    @Override
    public boolean integers() {
        return array.type().matches("[biu].*");
    }

    /** Reads one rank's share. */
    public void read(Path path, Share share) throws IOException {
        Npy.readAlone(path, 0, array, Boxes.of(share));
    }
}
