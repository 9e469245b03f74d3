package io.tandem.internal.npy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The start of a {@code .npy} file: a magic string, a version, a length, and a Python dictionary such as {@code
 * {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }}.
 */
public record HeaderText(List<Long> lengths, String type, ByteOrder byteOrder, boolean fortranOrder, long headerBytes) {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int MAX_DICTIONARY_BYTES = 65_535;
    static final int MAX_BYTES = MAGIC.length() + 2 + Integer.BYTES + MAX_DICTIONARY_BYTES;

    private static final int DATA_ALIGNMENT = 64;
    private static final int MAX_QUOTED_LENGTH = 60;
    private static final Pattern DESCR = entry("descr", "(\\[|['\"]([<>|=]?+)([^'\"]*+)['\"])");
    private static final Pattern FORTRAN_ORDER = entry("fortran_order", "(True|False)");
    private static final Pattern SHAPE = entry("shape", "\\(([^()]*+)\\)");

    /** Python 2 put an L after long integers. */
    private static final Pattern LENGTH = Pattern.compile("\\s*+(\\d++)L?\\s*+");

    /** Returns the header of version 1 for an array in C order and native byte order. */
    static byte[] format(long[] shape, NumberType type) {
        char order = type.bytes == 1 ? '|' : ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? '>' : '<';
        String lengths = Arrays.stream(shape).mapToObj(String::valueOf).collect(joining(", "));
        String dictionary = "{'descr': '" + order + type.code + "', 'fortran_order': False, 'shape': (" + lengths
                + (shape.length == 1 ? ",), }" : "), }");
        int unpadded = MAGIC.length() + 2 + Short.BYTES + dictionary.length() + 1;
        String padded = dictionary + " ".repeat(Math.floorMod(-unpadded, DATA_ALIGNMENT)) + "\n";
        return (MAGIC + "\1\0" + (char) (padded.length() & 0xff) + (char) (padded.length() >> 8) + padded)
                .getBytes(ISO_8859_1);
    }

    public static HeaderText read(InputStream in, long bytes) throws IOException {
        requireMagic(new String(in.readNBytes(MAGIC.length()), ISO_8859_1));
        ByteBuffer version = take(in, 2);
        int major = Byte.toUnsignedInt(version.get(0));
        int minor = Byte.toUnsignedInt(version.get(1));
        if (major < 1 || major > 3 || minor != 0) {
            throw new IOException(".npy version " + major + "." + minor + " is not supported, only 1.0 to 3.0");
        }
        ByteBuffer size = take(in, major == 1 ? Short.BYTES : Integer.BYTES);
        long length = major == 1 ? size.getChar(0) : Integer.toUnsignedLong(size.getInt(0));
        if (length > MAX_DICTIONARY_BYTES) {
            throw new IOException("its header has " + length + " bytes, and the limit is " + MAX_DICTIONARY_BYTES);
        }
        // Version 3 is UTF-8, but differs from ASCII only in the names of fields, which are refused anyway.
        String dictionary = new String(take(in, (int) length).array(), ISO_8859_1);
        return parse(dictionary, MAGIC.length() + 2 + size.capacity() + length, bytes);
    }

    private static void requireMagic(String start) throws IOException {
        if (start.isEmpty()) {
            throw new IOException("the file is empty");
        }
        if (!MAGIC.startsWith(start)) {
            throw new IOException(
                    start.startsWith("PK")
                            ? "is a zip archive, such as .npz; save one array with numpy.save"
                            : "is not a .npy file, since it starts with " + quote(start));
        }
    }

    private static ByteBuffer take(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new IOException("is truncated: it ends inside its header");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static HeaderText parse(String dictionary, long headerBytes, long bytes) throws IOException {
        if (!dictionary.endsWith("\n")) {
            throw new IOException("its header does not end where it says; was it copied or saved as text?");
        }
        Matcher descr = find(DESCR, dictionary, "descr");
        if (descr.group(1).equals("[")) {
            throw new IOException("holds records with named fields; save one field as a plain array");
        }
        if (descr.group(3).equals("O")) {
            throw new IOException(
                    "holds Python objects; save an array of numbers, or a sparse matrix with scipy.io.mmwrite");
        }
        NumberType type = NumberType.withCode(descr.group(3))
                .orElseThrow(() -> new IOException("its type " + quote(descr.group(2) + descr.group(3))
                        + " is not supported; convert it to float64 or complex128 with astype"));
        ByteOrder byteOrder = switch (descr.group(2)) {
            case "<" -> ByteOrder.LITTLE_ENDIAN;
            case ">" -> ByteOrder.BIG_ENDIAN;
            default -> ByteOrder.nativeOrder();
        };
        boolean fortranOrder =
                find(FORTRAN_ORDER, dictionary, "fortran_order").group(1).equals("True");
        long[] shape = shape(find(SHAPE, dictionary, "shape").group(1));
        long present = (bytes - headerBytes) / type.bytes;
        if (present < Box.volume(shape)) {
            throw new IOException("is truncated: a shape of %s has %d numbers, but it holds %d"
                    .formatted(Box.describe(shape), Box.volume(shape), present));
        }
        List<Long> lengths = Arrays.stream(shape).boxed().toList();
        return new HeaderText(lengths, type.code, byteOrder, fortranOrder, headerBytes);
    }

    private static long[] shape(String tuple) throws IOException {
        String[] items = tuple.isBlank()
                ? new String[0]
                : tuple.strip().replaceFirst(",$", "").split(",", -1);
        long[] lengths = new long[items.length];
        try {
            for (int axis = 0; axis < items.length; axis++) {
                Matcher length = LENGTH.matcher(items[axis]);
                if (!length.matches()) {
                    throw new IOException("its shape " + quote(tuple) + " is not a list of lengths");
                }
                lengths[axis] = Long.parseLong(length.group(1));
            }
            Box.requireShape(lengths);
            return lengths;
        } catch (NumberFormatException e) {
            throw new IOException("its shape " + quote(tuple) + " is beyond any memory", e);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static Pattern entry(String key, String value) {
        return Pattern.compile("['\"]" + key + "['\"]\\s*+:\\s*+" + value);
    }

    private static Matcher find(Pattern entry, String dictionary, String key) throws IOException {
        Matcher matcher = entry.matcher(dictionary);
        if (!matcher.find()) {
            throw new IOException("its header has no valid '" + key + "': " + quote(dictionary.strip()));
        }
        return matcher;
    }

    /** Returns text from a file in a form that is safe to print: short, and with nothing invisible in it. */
    private static String quote(String text) {
        return text.chars()
                .limit(MAX_QUOTED_LENGTH)
                .mapToObj(c -> c >= ' ' && c <= '~' ? Character.toString(c) : "\\u%04x".formatted(c))
                .collect(joining("", "'", text.length() > MAX_QUOTED_LENGTH ? "...'" : "'"));
    }
}
