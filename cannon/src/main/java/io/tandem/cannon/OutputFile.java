package io.tandem.cannon;

import io.tandem.Communicator;
import io.tandem.cannon.internal.file.Draft;
import io.tandem.cannon.internal.file.MarketTransfer;
import io.tandem.cannon.internal.file.NpyWriter;
import io.tandem.cannon.internal.group.Agreement;
import java.nio.file.Path;
import java.util.Locale;

/** Writes a tensor as {@code .npy} or Matrix Market ({@code .mtx}), by the name's ending, in a folder that all ranks share. */
public final class OutputFile {
    private OutputFile() {}

    /**
     * Checks that such a tensor could be written, so that no work is spent on one that cannot. Collective.
     *
     * @throws CannonException if the name, the folder or the free space rules it out
     */
    public static void check(Communicator communicator, Path path, Shape shape, Field field) {
        double leastBytes =
                (double) shape.rows() * shape.columns() * field.width() * (isNpy(path, shape) ? Double.BYTES : 2);
        try (Draft draft = Draft.create(communicator, path)) {
            draft.requireSpace(leastBytes);
        }
    }

    /**
     * Writes the tensor. The file appears whole or not at all, and until then an older one stays as it is. Collective.
     *
     * @throws CannonException if it cannot be written
     */
    public static void write(Tensor tensor, Path path) {
        Communicator all = tensor.torus().all();
        boolean npy = isNpy(path, tensor.shape());
        try (Draft draft = Draft.create(all, path)) {
            if (npy) {
                Agreement.onFirstRank(
                        all, path, () -> NpyWriter.writeHeader(draft.path(), tensor.shape(), tensor.field()));
                Agreement.onEveryRank(all, path, () -> NpyWriter.writeShare(draft.path(), tensor.share()));
            } else {
                MarketTransfer.write(all, path, draft.path(), tensor.share());
            }
            draft.publish();
        }
    }

    private static boolean isNpy(Path path, Shape shape) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".npy")) {
            return true;
        }
        if (!name.endsWith(".mtx") && !name.endsWith(".mm")) {
            throw new CannonException(path + ": the name must end in .npy or .mtx, which chooses the format");
        }
        if (shape.order() != 2) {
            throw new CannonException(
                    path + ": Matrix Market holds only matrices, not a tensor of shape " + shape + "; use .npy");
        }
        return false;
    }
}
