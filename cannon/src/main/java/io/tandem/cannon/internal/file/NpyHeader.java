package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tandem.cannon.Field;
import io.tandem.cannon.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The start of a {@code .npy} file: a magic string, a version, a length, and a Python dictionary such as {@code
 * {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }}.
 */
public record NpyHeader(NpyType type, ByteOrder byteOrder, boolean fortranOrder, Shape shape, long dataOffset)
        implements Header {
    static final String MAGIC = "\u0093NUMPY";
    static final int MAX_DICTIONARY_BYTES = 65_535;

    private static final Pattern DESCR = entry("descr", "(\\[|['\"]([<>|=]?+)([^'\"]*+)['\"])");
    private static final Pattern FORTRAN_ORDER = entry("fortran_order", "(True|False)");
    private static final Pattern SHAPE = entry("shape", "\\(([^()]*+)\\)");

    /** Python 2 put an L after long integers. */
    private static final Pattern LENGTH = Pattern.compile("\\s*+(\\d++)L?\\s*+");

    @Override
    public Field field() {
        return type.field;
    }

    @Override
    public boolean integers() {
        return type.code.matches("[biu].*");
    }

    static NpyHeader read(Path path, long fileBytes) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            ByteBuffer start = take(in, MAGIC.length() + 2);
            int major = Byte.toUnsignedInt(start.get(MAGIC.length()));
            int minor = Byte.toUnsignedInt(start.get(MAGIC.length() + 1));
            if (major < 1 || major > 3 || minor != 0) {
                throw new FormatException(".npy version " + major + "." + minor + " is not supported, only 1.0 to 3.0");
            }
            ByteBuffer size = take(in, major == 1 ? Short.BYTES : Integer.BYTES);
            long length = major == 1 ? size.getChar(0) : Integer.toUnsignedLong(size.getInt(0));
            if (length > MAX_DICTIONARY_BYTES) {
                throw new FormatException(
                        "its header has " + length + " bytes, and the limit is " + MAX_DICTIONARY_BYTES);
            }
            // Version 3 is UTF-8, but differs from ASCII only in the names of fields, which are refused anyway.
            String dictionary = new String(take(in, (int) length).array(), ISO_8859_1);
            NpyHeader header = parse(dictionary, start.capacity() + size.capacity() + length);
            header.requireData(fileBytes);
            return header;
        }
    }

    private static ByteBuffer take(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new FormatException("is truncated: it ends inside its header");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static NpyHeader parse(String dictionary, long dataOffset) throws FormatException {
        if (!dictionary.endsWith("\n")) {
            throw new FormatException("its header does not end where it says; was it copied or saved as text?");
        }
        Matcher descr = find(DESCR, dictionary, "descr");
        if (descr.group(1).equals("[")) {
            throw new FormatException("holds records with named fields; save one field as a plain array");
        }
        if (descr.group(3).equals("O")) {
            throw new FormatException(
                    "holds Python objects; save an array of numbers, or a sparse matrix with scipy.io.mmwrite");
        }
        NpyType type = NpyType.withCode(descr.group(3))
                .orElseThrow(() -> new FormatException("its type " + quote(descr.group(2) + descr.group(3))
                        + " is not supported; convert it to float64 or complex128 with astype"));
        ByteOrder byteOrder = switch (descr.group(2)) {
            case "<" -> ByteOrder.LITTLE_ENDIAN;
            case ">" -> ByteOrder.BIG_ENDIAN;
            default -> ByteOrder.nativeOrder();
        };
        boolean fortranOrder =
                find(FORTRAN_ORDER, dictionary, "fortran_order").group(1).equals("True");
        return new NpyHeader(
                type,
                byteOrder,
                fortranOrder,
                shape(find(SHAPE, dictionary, "shape").group(1)),
                dataOffset);
    }

    private static Shape shape(String tuple) throws FormatException {
        if (tuple.isBlank()) {
            throw new FormatException("holds a single number, not a matrix or a tensor");
        }
        String[] items = tuple.strip().replaceFirst(",$", "").split(",", -1);
        long[] lengths = new long[items.length];
        try {
            for (int axis = 0; axis < items.length; axis++) {
                Matcher length = LENGTH.matcher(items[axis]);
                if (!length.matches()) {
                    throw new FormatException("its shape " + quote(tuple) + " is not a list of lengths");
                }
                lengths[axis] = Long.parseLong(length.group(1));
            }
            return Shape.of(lengths);
        } catch (NumberFormatException e) {
            throw new FormatException("its shape " + quote(tuple) + " is beyond any memory", e);
        } catch (IllegalArgumentException e) {
            throw new FormatException(String.valueOf(e.getMessage()), e);
        }
    }

    private void requireData(long fileBytes) throws FormatException {
        long count = shape.rows() * shape.columns();
        long present = (fileBytes - dataOffset) / type.bytes;
        if (present < count) {
            throw new FormatException(
                    "is truncated: a shape of " + shape + " has " + count + " numbers, but it holds " + present);
        }
    }

    private static Pattern entry(String key, String value) {
        return Pattern.compile("['\"]" + key + "['\"]\\s*+:\\s*+" + value);
    }

    private static Matcher find(Pattern entry, String dictionary, String key) throws FormatException {
        Matcher matcher = entry.matcher(dictionary);
        if (!matcher.find()) {
            throw new FormatException("its header has no valid '" + key + "': " + quote(dictionary.strip()));
        }
        return matcher;
    }
}
