package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tandem.cannon.Field;
import io.tandem.cannon.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a file says of its data. Reading it allocates nothing that depends on the data's size. */
public sealed interface Header permits NpyInput, Listing {
    Shape shape();

    /** Returns NumPy's code for the numbers, as in {@code f8}. Text has 8 bytes to each part. */
    String type();

    default Field field() {
        return type().startsWith("c") ? Field.COMPLEX : Field.REAL;
    }

    /** Returns whether the file declares its numbers whole. */
    default boolean integers() {
        return type().matches("[biu].*");
    }

    static Header read(Path path) throws IOException {
        return read(path, null);
    }

    /** Reads the header of a file, or of the named member of an archive. */
    static Header read(Path path, @Nullable String member) throws IOException {
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        if (!file.isRegularFile()) {
            throw new FormatException(
                    file.isDirectory() ? "is a folder, not a file" : "is a pipe or a device, not a file");
        }
        String start;
        try (InputStream in = Gzip.open(path)) {
            start = new String(in.readNBytes(512), ISO_8859_1);
        }
        if (start.isEmpty()) {
            throw new FormatException("the file is empty");
        }
        boolean compressed = Gzip.compresses(path);
        boolean npy = start.startsWith(NpyInput.MAGIC) || NpyInput.MAGIC.startsWith(start);
        boolean zip = start.matches("(?s)PK[\\x01-\\x07].*");
        if (start.startsWith("ustar", 257)) {
            throw new FormatException("is a tar archive; unpack it first");
        }
        if (compressed && (npy || zip)) {
            throw new FormatException("is a binary file that is compressed with gzip; unpack it first");
        }
        if (zip) {
            return Archive.header(path, member);
        }
        if (member != null) {
            throw new FormatException("is not a zip archive, so it has no array " + quote(member));
        }
        return npy ? NpyInput.read(path, file.size()) : ofText(path, start, compressed ? Long.MAX_VALUE : file.size());
    }

    private static Header ofText(Path path, String start, long mostBytes) throws IOException {
        if (start.startsWith("\u00ff\u00fe") || start.startsWith("\u00fe\u00ff")) {
            throw new FormatException("is UTF-16 text; save it as UTF-8 or ASCII");
        }
        if (start.toLowerCase(Locale.ROOT).contains("%matrixmarket")) {
            try (Lines lines = new Lines(path)) {
                return MarketHeader.read(lines, mostBytes);
            }
        }
        // Matrix Market that has lost its banner would pass for a table of three columns.
        if (start.contains("\0") || path.toString().matches("(?is).*\\.(mtx|mm|npy|npz)(\\.gz)?")) {
            throw new FormatException("is neither a .npy file nor Matrix Market, whose first line starts with"
                    + " %%MatrixMarket, nor a .npz; a table of numbers must be plain text, with a name such as A.csv");
        }
        return CsvTable.scan(path);
    }
}
