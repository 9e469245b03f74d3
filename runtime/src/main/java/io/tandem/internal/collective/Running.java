package io.tandem.internal.collective;

import io.tandem.internal.drive.Spare;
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
        call.send.copyConfined();
        call.receive.copyConfined();
        call.launch();
        call.awaitQuietly();
        call.throwIfFailed();
        call.receive.copyBack();
        call.send.clear();
        call.receive.clear();
        spare.giveBack(call);
        return null;
    }
}
