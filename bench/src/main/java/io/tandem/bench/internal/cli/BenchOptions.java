package io.tandem.bench.internal.cli;

import io.tandem.bench.internal.Benchmark;
import io.tandem.bench.internal.Memory;
import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.Sizes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The benchmarks' own options, as a picocli mixin for the launcher. */
public final class BenchOptions {
    private static final String ALL = "all";
    private static final int MAX_SECONDS = 3600;
    private static final int MAX_THREADS = 1024;
    private static final int MAX_REPEATS = 1_000_000;
    private static final int MAX_ORDER = 1_000_000;

    @Parameters(
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    private String name = "";

    @Option(
            names = "--min-size",
            paramLabel = "BYTES",
            converter = ByteSize.class,
            description = "The smallest size, as in 8, 64k or 4m (default: each benchmark's own).")
    private @Nullable Long minSize;

    @Option(
            names = "--max-size",
            paramLabel = "BYTES",
            converter = ByteSize.class,
            description = "The largest size, up to 1g (default: each benchmark's own).")
    private @Nullable Long maxSize;

    @Option(names = "--size", paramLabel = "BYTES", converter = ByteSize.class, description = "This size alone.")
    private @Nullable Long size;

    @Option(
            names = "--memory",
            paramLabel = "pool|direct|heap",
            converter = MemoryName.class,
            description = "Where the buffers lie (default: direct).")
    private Memory memory = Memory.DIRECT;

    @Option(names = "--seconds", paramLabel = "S", description = "How long to sample each size (default: 0.1).")
    private double seconds = 0.1;

    @Option(
            names = "--warm-up",
            paramLabel = "S",
            description = "The longest wait for the JIT to go quiet (default: 4).")
    private double warmUpSeconds = 4;

    @Option(
            names = "--repeat",
            paramLabel = "R",
            description = "In cannon, overlap and send-once: take each figure R times (default: 3).")
    private int repeats = 3;

    @Option(
            names = "--threads",
            paramLabel = "T",
            description = "In cannon and overlap: threads that multiply in each rank (default: 1).")
    private int threads = 1;

    @Option(names = "--max-order", paramLabel = "N", description = "In cannon: the largest N (default: 2048).")
    private long maxOrder = 2048;

    @Option(names = "--json", description = "Print one JSON object in place of the tables.")
    private boolean json;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write the results as one page, with plots.")
    private @Nullable Path page;

    /** Returns the run that the options describe, or throws a {@link ParameterException}. */
    public BenchRun toRun(CommandSpec command) {
        try {
            List<Benchmark> benchmarks = benchmarks();
            validate(benchmarks);
            Sizes sizes = size == null ? new Sizes(minSize, maxSize) : new Sizes(size, size);
            List<Settings> settings = benchmarks.stream()
                    .map(each ->
                            new Settings(each, sizes, memory, seconds, warmUpSeconds, repeats, threads, maxOrder, null))
                    .toList();
            List<String> words = command.root().commandLine().getParseResult().originalArgs();
            return new BenchRun(
                    settings,
                    json,
                    page,
                    Stream.concat(Stream.of("tandem"), words.stream()).toList());
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    private List<Benchmark> benchmarks() {
        if (name.equalsIgnoreCase(ALL)) {
            return List.of(Benchmark.values());
        }
        return List.of(Benchmark.named(name)
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no benchmark '" + name + "'; choose one of " + String.join(", ", new Names()))));
    }

    private void validate(List<Benchmark> benchmarks) {
        boolean bounded = minSize != null || maxSize != null;
        require(size == null || !bounded, "give either --size or a range of sizes, not both");
        require(
                !benchmarks.equals(List.of(Benchmark.CANNON)) || (size == null && !bounded),
                "cannon takes no sizes in bytes; choose its matrices with --max-order");
        requireWithin("--seconds", seconds, 0, MAX_SECONDS);
        requireWithin("--warm-up", warmUpSeconds, 0, MAX_SECONDS);
        requireWithin("--repeat", repeats, 1, MAX_REPEATS);
        requireWithin("--threads", threads, 1, MAX_THREADS);
        requireWithin("--max-order", maxOrder, 1, MAX_ORDER);
        if (page != null) {
            requireWritable(page);
        }
    }

    /** Checked now, so that a mistyped name does not cost a whole run. */
    private static void requireWritable(Path page) {
        require(!Files.isDirectory(page), "--html needs a file, but '" + page + "' is a directory");
        Path folder = Objects.requireNonNull(page.toAbsolutePath().getParent());
        require(Files.isDirectory(folder), "cannot write " + page + ": there is no directory " + folder);
        require(Files.isWritable(Files.exists(page) ? page : folder), "cannot write " + page + ": permission denied");
    }

    private static void requireWithin(String option, Number value, int least, int most) {
        require(
                value.doubleValue() >= least && value.doubleValue() <= most,
                option + " must be from " + least + " to " + most + ", not " + value);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    /** Picocli's own error would list the constants in capitals. */
    static final class MemoryName implements ITypeConverter<Memory> {
        @Override
        public Memory convert(String text) {
            return Stream.of(Memory.values())
                    .filter(each -> each.toString().equalsIgnoreCase(text))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is not pool, direct or heap"));
        }
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.concat(Stream.of(Benchmark.values()).map(Benchmark::toString), Stream.of(ALL))
                    .iterator();
        }
    }
}
