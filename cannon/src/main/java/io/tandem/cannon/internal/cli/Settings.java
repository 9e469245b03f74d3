package io.tandem.cannon.internal.cli;

import io.tandem.cannon.Precision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What one run is to do. Ranks read it back from their arguments without picocli, which is slow to load. */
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

    static Settings parse(List<String> arguments) {
        List<Path> inputs = new ArrayList<>();
        Path output = null;
        Long size = null;
        Integer mode = null;
        Precision precision = null;
        boolean complex = false;
        boolean json = false;
        int threads = 1;
        int repeats = 1;
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            switch (argument) {
                case "-o", "--output" -> output = Path.of(value(argument, rest));
                case "--size" -> size = Long.valueOf(value(argument, rest));
                case "--mode" -> mode = Integer.valueOf(value(argument, rest));
                case "--precision" ->
                    precision = Precision.valueOf(value(argument, rest).toUpperCase(Locale.ROOT));
                case "--threads" -> threads = Integer.parseInt(value(argument, rest));
                case "--repeat" -> repeats = Integer.parseInt(value(argument, rest));
                case "--complex" -> complex = true;
                case "--json" -> json = true;
                case "--" -> rest.forEachRemaining(name -> inputs.add(Path.of(name)));
                default -> {
                    require(!argument.startsWith("-"), "Unknown option " + argument);
                    inputs.add(Path.of(argument));
                }
            }
        }
        return new Settings(inputs, output, size, complex, precision, mode, threads, repeats, json);
    }

    List<String> toArguments() {
        List<String> arguments = new ArrayList<>();
        addOption(arguments, "--output", output);
        addOption(arguments, "--size", size);
        addOption(arguments, "--mode", mode);
        addOption(arguments, "--precision", precision);
        addOption(arguments, "--threads", threads);
        addOption(arguments, "--repeat", repeats);
        if (complex) {
            arguments.add("--complex");
        }
        if (json) {
            arguments.add("--json");
        }
        arguments.add("--");
        inputs.forEach(input -> arguments.add(input.toString()));
        return arguments;
    }

    private static void addOption(List<String> arguments, String option, @Nullable Object value) {
        if (value != null) {
            arguments.add(option);
            arguments.add(value.toString());
        }
    }

    private static String value(String option, Iterator<String> rest) {
        require(rest.hasNext(), option + " needs a value");
        return rest.next();
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
