package io.tandem.internal.collective;

import io.tandem.Span;
import io.tandem.internal.data.BlockList;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Side;
import io.tandem.internal.drive.Spare;
import io.tandem.internal.engine.Buffers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The collectives that block: each is started and then awaited. */
public class Running extends CollectiveForm<@Nullable Void> {
    private final Spare<CollectiveCall> spare;

    protected Running(Team team) {
        super(team);
        spare = new Spare<>(() -> new CollectiveCall(team));
    }

    @Override
    final CollectiveCall blankCall() {
        return spare.take();
    }

    @Override
    final @Nullable Void use(CollectiveCall call) {
        if (call.send.isConfined() || call.receive.isConfined()) {
            runOnCopies(call);
        } else {
            call.runBlocking();
        }
        call.clear();
        spare.giveBack(call);
        return null;
    }

    /** Another thread may have to move the data, so copies stand in for the memory that only this one may touch. */
    private static void runOnCopies(CollectiveCall call) {
        MemorySpan[] originals = call.receive.spans();
        call.send = sharedCopyOf(call.send);
        call.receive = sharedCopyOf(call.receive);
        call.runBlocking();
        for (int i = 0; i < originals.length; i++) {
            // The root of a broadcast may give read-only memory.
            if (originals[i].isConfined() && !originals[i].isReadOnly()) {
                call.receive.memoryOf(i).copyTo(originals[i]);
            }
        }
    }

    private static Side sharedCopyOf(Side side) {
        return BlockList.ofSpans(
                Arrays.stream(side.spans()).map(Buffers::sharedOrCopy).toArray(Span[]::new));
    }
}
