package io.tandem.cannon;

import io.tandem.Communicator;
import io.tandem.Npy;
import io.tandem.SharedFile;
import io.tandem.cannon.internal.file.Boxes;
import io.tandem.cannon.internal.file.EntryTransfer;
import io.tandem.cannon.internal.group.HostMemory;
import io.tandem.cannon.internal.group.Together;
import java.io.File;
import java.io.IOException;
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
        check(communicator, path, shape, field, Precision.DOUBLE);
    }

    /** As the other {@code check}, which is for doubles, for a tensor of this precision. */
    public static void check(Communicator communicator, Path path, Shape shape, Field field, Precision precision) {
        double leastBytes =
                (double) shape.rows() * shape.columns() * field.width() * (isNpy(path, shape) ? precision.bytes() : 2);
        Together.onOutput(() -> {
            try (SharedFile draft = SharedFile.replace(communicator, path)) {
                Together.onFirstRank(
                        communicator, path, () -> requireSpace(draft.path().toFile(), leastBytes));
            }
        });
    }

    /**
     * Writes the tensor in its precision. The file appears whole or not at all, and until then an older one stays as it is. Collective.
     *
     * @throws CannonException if it cannot be written
     */
    public static void write(Tensor tensor, Path path) {
        Communicator all = tensor.torus().all();
        if (isNpy(path, tensor.shape())) {
            long[] shape =
                    tensor.shape().lengths().stream().mapToLong(Long::longValue).toArray();
            Together.onOutput(() -> Npy.write(all, path, shape, Boxes.of(tensor.share())));
        } else {
            Together.onOutput(() -> EntryTransfer.write(all, path, tensor.share()));
        }
    }

    private static void requireSpace(File file, double bytes) throws IOException {
        double free = (double) file.getUsableSpace();
        // Some network file systems report no size at all.
        if (bytes > free && file.getTotalSpace() > 0) {
            throw new IOException("needs at least " + HostMemory.describe(bytes) + ", but its disk has "
                    + HostMemory.describe(free) + " free");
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
