package io.tandem.cannon.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tandem.cannon.Field;
import io.tandem.cannon.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;

/** What a file says of its data. Reading it allocates nothing that depends on the data's size. */
public sealed interface Header permits NpyInput, MarketHeader {
    Shape shape();

    Field field();

    /** Returns whether the file declares its numbers whole. */
    boolean integers();

    static Header read(Path path) throws IOException {
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        if (!file.isRegularFile()) {
            throw new FormatException(
                    file.isDirectory() ? "is a folder, not a file" : "is a pipe or a device, not a file");
        }
        String start;
        try (InputStream in = Files.newInputStream(path)) {
            start = new String(in.readNBytes(256), ISO_8859_1);
        }
        if (start.isEmpty()) {
            throw new FormatException("the file is empty");
        }
        if (start.startsWith(NpyInput.MAGIC) || NpyInput.MAGIC.startsWith(start)) {
            return NpyInput.read(path, file.size());
        }
        if (start.startsWith("PK")) {
            throw new FormatException("is a zip archive, such as .npz; save one array with numpy.save, or a sparse"
                    + " matrix with scipy.io.mmwrite");
        }
        if (start.startsWith("\u001f\u008b")) {
            throw new FormatException("is compressed with gzip; unpack it first");
        }
        if (start.startsWith("\u00ff\u00fe") || start.startsWith("\u00fe\u00ff")) {
            throw new FormatException("is UTF-16 text; save it as UTF-8 or ASCII");
        }
        if (!start.toLowerCase(Locale.ROOT).contains("%matrixmarket")) {
            throw new FormatException(
                    "is neither a .npy file nor Matrix Market, whose first line starts with %%MatrixMarket");
        }
        try (Lines lines = new Lines(path)) {
            return MarketHeader.read(lines, file.size());
        }
    }
}
