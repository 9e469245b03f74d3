package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;
import static java.util.stream.Collectors.joining;

import io.tandem.NpyHeader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A {@code .npz}: a zip archive of {@code .npy} files. Closing it closes its members' streams. */
final class Archive implements Closeable {
    private static final String ENDING = ".npy";
    private static final int MAX_NAMES_LISTED = 20;

    private final ZipFile zip;

    Archive(Path path) throws IOException {
        try {
            zip = new ZipFile(path.toFile());
        } catch (ZipException | EOFException e) {
            throw FormatException.ofCompression("zip", e);
        }
    }

    /** Returns the header of the named array, or without a name that of the only array or of a sparse matrix. */
    static Header header(Path path, @Nullable String wanted) throws IOException {
        try (Archive archive = new Archive(path)) {
            List<String> names = archive.names();
            if (wanted == null && names.containsAll(List.of("format", "shape", "data"))) {
                return SparseMatrix.read(archive);
            }
            String name = choose(names, wanted);
            return NpyInput.of(archive.headerOf(name), name);
        }
    }

    private static String choose(List<String> names, @Nullable String wanted) throws FormatException {
        if (names.isEmpty()) {
            throw new FormatException(
                    "is a zip archive with no .npy file in it; unpack it, or save a spreadsheet as CSV");
        }
        if (wanted == null && names.size() == 1) {
            return names.getFirst();
        }
        String list = names.stream()
                        .limit(MAX_NAMES_LISTED)
                        .map(FormatException::quote)
                        .collect(joining(", "))
                + (names.size() > MAX_NAMES_LISTED ? " and more" : "");
        if (wanted == null) {
            throw new FormatException("holds " + names.size() + " arrays: " + list + "; name one, as in FILE.npz:NAME");
        }
        String name = names.contains(wanted) ? wanted : withoutEnding(wanted);
        if (!names.contains(name)) {
            throw new FormatException("has no array " + quote(wanted) + ", only " + list);
        }
        return name;
    }

    /** Returns the arrays' names as NumPy gives them. The Finder adds a file of attributes for each. */
    List<String> names() {
        return zip.stream()
                .map(ZipEntry::getName)
                .filter(name -> name.endsWith(ENDING) && !name.startsWith("__MACOSX/"))
                .map(Archive::withoutEnding)
                .toList();
    }

    private static String withoutEnding(String name) {
        return name.endsWith(ENDING) ? name.substring(0, name.length() - ENDING.length()) : name;
    }

    NpyHeader headerOf(String name) throws IOException {
        return NpyHeader.read(open(name), entry(name).getSize());
    }

    /** Returns a member's bytes. The read that takes the last of them compares the checksum. */
    InputStream open(String name) throws IOException {
        ZipEntry entry = entry(name);
        return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
            private long left = entry.getSize();

            @Override
            public int read(byte[] into, int at, int count) throws IOException {
                try {
                    int read = super.read(into, at, count);
                    left -= Math.max(read, 0);
                    if ((left <= 0 || read < 0) && getChecksum().getValue() != entry.getCrc()) {
                        throw new FormatException("is damaged: the array " + quote(name) + " has a wrong checksum");
                    }
                    return read;
                } catch (ZipException | EOFException e) {
                    throw FormatException.ofCompression("zip", e);
                }
            }
        };
    }

    private ZipEntry entry(String name) throws FormatException {
        ZipEntry entry = zip.getEntry(name + ENDING);
        if (entry == null) {
            throw new FormatException("has no array " + quote(name));
        }
        return entry;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
