package io.tandem.cannon;

import io.tandem.Communicator;
import io.tandem.cannon.internal.file.Header;
import io.tandem.cannon.internal.file.MarketHeader;
import io.tandem.cannon.internal.file.MarketTransfer;
import io.tandem.cannon.internal.file.NpyInput;
import io.tandem.cannon.internal.file.SharedInput;
import io.tandem.cannon.internal.group.Agreement;
import java.nio.file.Path;

/** A {@code .npy} or Matrix Market file that all ranks can see. Its content tells the format, not its name. */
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
        return new InputFile(path, SharedInput.readHeader(communicator, path));
    }

    /** Returns the shape, with the last axis as its mode. */
    public Shape shape() {
        return header.shape();
    }

    public Field field() {
        return header.field();
    }

    /** Returns whether the file declares its numbers whole. They are read as doubles all the same, which round from 2^53. */
    public boolean holdsIntegers() {
        return header.integers();
    }

    /** Reads a matrix, or a tensor that is to be multiplied along its last axis. Collective. */
    public Tensor read(Torus torus) {
        return read(torus, shape().mode());
    }

    /**
     * Reads a tensor that is to be multiplied along {@code mode}. Collective.
     *
     * @throws CannonException if the data is malformed, or a host has too little memory
     */
    public Tensor read(Torus torus, int mode) {
        Tensor tensor = Tensor.zeros(torus, shape().along(mode), field());
        try {
            switch (header) {
                case NpyInput npy -> Agreement.onEveryRank(torus.all(), path, () -> npy.read(path, tensor.share()));
                case MarketHeader market -> MarketTransfer.read(torus.all(), path, market, tensor.share());
            }
            return tensor;
        } catch (RuntimeException e) {
            tensor.close();
            throw e;
        }
    }
}
