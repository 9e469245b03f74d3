package io.tandem.cannon.internal.cli;

import static java.util.Objects.requireNonNull;

import io.tandem.cannon.Precision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one run is to do. Ranks get its fields in order as their arguments, since picocli is slow to load. */
record Settings(
        List<Path> inputs,
        @Nullable Path output,
        @Nullable Long size,
        boolean complex,
        @Nullable Precision precision,
        @Nullable Integer mode,
        int threads,
        int repeats,
        boolean json) {
    private static final int MAX_THREADS = 1024;

    /** Marks a value, so that an empty one differs from none. */
    private static final String GIVEN = "=";

    Settings {
        inputs = List.copyOf(inputs);
        if (size == null) {
            require(inputs.size() == 2, "Give two files to multiply, as in A.npy B.npy -o C.npy, or --size N");
            require(output != null, "Give a file for the product, as in -o C.npy");
            require(!complex, "--complex goes with --size; a file says itself whether it is complex");
        } else {
            require(inputs.isEmpty(), "Give either --size or two files, not both");
            require(size >= 0, "--size must not be negative, but is " + size);
        }
        require(threads >= 1 && threads <= MAX_THREADS, "--threads must be 1 to " + MAX_THREADS + ", not " + threads);
        require(repeats >= 1, "--repeat must be at least 1, not " + repeats);
    }

    static Settings ofArguments(List<String> arguments) {
        Iterator<String> fields = arguments.iterator();
        String output = next(fields);
        String size = next(fields);
        String precision = next(fields);
        String mode = next(fields);
        boolean complex = Boolean.parseBoolean(next(fields));
        boolean json = Boolean.parseBoolean(next(fields));
        int threads = Integer.parseInt(requireNonNull(next(fields)));
        int repeats = Integer.parseInt(requireNonNull(next(fields)));
        List<Path> inputs = new ArrayList<>();
        while (fields.hasNext()) {
            inputs.add(Path.of(requireNonNull(next(fields))));
        }
        return new Settings(
                inputs,
                output == null ? null : Path.of(output),
                size == null ? null : Long.valueOf(size),
                complex,
                precision == null ? null : Precision.valueOf(precision),
                mode == null ? null : Integer.valueOf(mode),
                threads,
                repeats,
                json);
    }

    List<String> toArguments() {
        List<@Nullable Object> fields = new ArrayList<>();
        Collections.addAll(fields, output, size, precision, mode, complex, json, threads, repeats);
        fields.addAll(inputs);
        return fields.stream().map(field -> field == null ? "-" : GIVEN + field).toList();
    }

    private static @Nullable String next(Iterator<String> fields) {
        String field = fields.next();
        return field.startsWith(GIVEN) ? field.substring(GIVEN.length()) : null;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
