package io.tandem.internal.collective;

import io.tandem.collectives.internal.Region;
import io.tandem.internal.engine.Chore;
import io.tandem.internal.engine.Recorder;
import org.jspecify.annotations.Nullable;

/** Copies a region, or reduces two. A long one goes in pieces, so that the links are served meanwhile. */
final class LocalTask extends Task implements Chore {
    private static final long PIECE_BYTES = 256 * 1024;

    private final Region left;
    private final @Nullable Region right;
    private final Region result;
    private final long pieceBytes;
    private long doneBytes;

    /** Without {@code right}, it copies {@code left}. */
    LocalTask(Execution execution, Region left, @Nullable Region right, Region result) {
        super(execution);
        this.left = left;
        this.right = right;
        this.result = result;
        long unit = Math.max(1, execution.compiledFor().elementBytes());
        this.pieceBytes = Math.ceilDiv(PIECE_BYTES, unit) * unit;
    }

    @Override
    void perform() {
        doneBytes = 0;
        Recorder.Recording recording = owner().recording();
        if (recording != null) {
            recording.moveBegins();
        }
        if (result.length() <= pieceBytes) {
            step();
        } else {
            execution.team().office().engine().addChore(this);
        }
    }

    @Override
    public boolean step() {
        long length = Math.min(pieceBytes, result.length() - doneBytes);
        if (right == null) {
            execution
                    .team()
                    .service()
                    .reducer()
                    .copy(
                            execution.memoryOf(left),
                            left.offset() + doneBytes,
                            execution.memoryOf(result),
                            result.offset() + doneBytes,
                            length);
        } else {
            execution.reduce(
                    execution.memoryOf(left),
                    left.offset() + doneBytes,
                    execution.memoryOf(right),
                    right.offset() + doneBytes,
                    result,
                    doneBytes,
                    length);
        }
        doneBytes += length;
        if (doneBytes < result.length()) {
            return false;
        }
        Recorder.Recording recording = owner().recording();
        if (recording != null) {
            recording.moveEnds(0);
        }
        ended(true);
        return true;
    }

    @Override
    int peerWhoseBlockItFills() {
        return result.buffer() == Region.Buffer.RECEIVE
                ? execution.compiledFor().rank()
                : NOBODY;
    }
}
