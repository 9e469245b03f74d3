package io.tandem.cannon;

import io.tandem.Communicator;
import io.tandem.cannon.internal.file.EntryTransfer;
import io.tandem.cannon.internal.file.Header;
import io.tandem.cannon.internal.file.Listing;
import io.tandem.cannon.internal.file.NpyInput;
import io.tandem.cannon.internal.file.SharedInput;
import io.tandem.cannon.internal.group.Together;
import java.nio.file.Path;
import java.util.List;

/**
 * A {@code .npy}, {@code .npz}, Matrix Market or CSV file that all ranks can see. Text may be compressed with gzip. The
 * content tells the format, not the name.
 */
public final class InputFile {
    private final Path path;
    private final Header header;

    private InputFile(Path path, Header header) {
        this.path = path;
        this.header = header;
    }

    /**
     * Reads the file's header. Collective.
     *
     * @throws CannonException if the file is missing, truncated or unsupported, or differs between hosts
     */
    public static InputFile open(Communicator communicator, Path path) {
        return new InputFile(path, SharedInput.readHeader(communicator, path, null));
    }

    /** As the other {@code open}, for one of the arrays in a {@code .npz}. */
    public static InputFile open(Communicator communicator, Path path, String member) {
        return new InputFile(path, SharedInput.readHeader(communicator, path, member));
    }

    /** Returns the shape, with the last axis as its mode. */
    public Shape shape() {
        return header.shape();
    }

    public Field field() {
        return header.field();
    }

    /** Returns whether the file declares its numbers whole. They are read as floating point all the same. */
    public boolean holdsIntegers() {
        return header.integers();
    }

    /**
     * Returns {@code SINGLE} if NumPy's product of the two files is float32 or complex64: one holds such numbers, and the
     * other holds nothing that a float would round.
     */
    public Precision precisionOfProduct(InputFile other) {
        List<String> types = List.of(header.type(), other.header.type());
        boolean single = types.stream().anyMatch(type -> type.matches("f4|c8"))
                && types.stream().allMatch(type -> type.matches("b1|[iu][12]|f[24]|c8"));
        return single ? Precision.SINGLE : Precision.DOUBLE;
    }

    /** Reads a matrix, or a tensor that is to be multiplied along its last axis, as doubles. Collective. */
    public Tensor read(Torus torus) {
        return read(torus, shape().mode());
    }

    /** Reads a tensor that is to be multiplied along {@code mode}, as doubles. Collective. */
    public Tensor read(Torus torus, int mode) {
        return read(torus, mode, Precision.DOUBLE);
    }

    /**
     * Reads a tensor that is to be multiplied along {@code mode}. Collective.
     *
     * @throws CannonException if the data is malformed, or a host has too little memory
     */
    public Tensor read(Torus torus, int mode, Precision precision) {
        Tensor tensor = Tensor.zeros(torus, shape().along(mode), field(), precision);
        try {
            switch (header) {
                case NpyInput npy -> Together.onEveryRank(torus.all(), path, () -> npy.read(path, tensor.share()));
                case Listing listing -> EntryTransfer.read(torus.all(), path, listing, tensor.share());
            }
            return tensor;
        } catch (RuntimeException e) {
            tensor.close();
            throw e;
        }
    }
}
