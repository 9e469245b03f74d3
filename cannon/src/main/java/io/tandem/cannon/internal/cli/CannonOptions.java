package io.tandem.cannon.internal.cli;

import io.tandem.cannon.Precision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** Cannon's own options, as a picocli mixin for the launcher. */
public final class CannonOptions {
    @Parameters(
            arity = "0..2",
            paramLabel = "FILE",
            description = "The factors A and B, as .npy, .npz, Matrix Market or CSV files."
                    + " FILE.npz:NAME picks one array. A may be a tensor.")
    private List<Path> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where the product goes: a name that ends in .npy or .mtx.")
    private @Nullable Path output;

    @Option(
            names = "--size",
            paramLabel = "N",
            description = "Multiply random N x N matrices in place of files. With --mode, A is N x N x N.")
    private @Nullable Long size;

    @Option(names = "--complex", description = "With --size: generate complex numbers.")
    private boolean complex;

    @Option(
            names = "--precision",
            paramLabel = "single|double",
            description = "Multiply and write in this precision (default: single where NumPy's product is float32 or"
                    + " complex64, and otherwise double).")
    private @Nullable Precision precision;

    @Option(
            names = "--mode",
            paramLabel = "K",
            description = "The axis of A to multiply along, counted from 0, or from -1 backwards (default: the last).")
    private @Nullable Integer mode;

    @Option(names = "--threads", paramLabel = "T", description = "Threads that multiply in each rank (default: 1).")
    private int threads = 1;

    @Option(names = "--repeat", paramLabel = "R", description = "Multiply R times and report the best (default: 1).")
    private int repeats = 1;

    @Option(names = "--json", description = "Print the report as one JSON object.")
    private boolean json;

    /** Returns the arguments for {@link CannonMain}, or throws a {@link ParameterException} if they describe no run. */
    public List<String> toArguments(CommandSpec command) {
        try {
            return new Settings(inputs, output, size, complex, precision, mode, threads, repeats, json).toArguments();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    public boolean namesFiles() {
        return output != null;
    }
}
