package io.tandem.internal.collective;

import io.tandem.collectives.internal.Call;
import io.tandem.internal.message.Channel;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.PostOffice;
import java.util.ArrayList;
import java.util.List;

/** What the collectives of one communicator share: their tags, and the executions of recent calls. */
public final class Team {
    private static final int KEPT_EXECUTIONS = 8;
    private static final long KEPT_SCRATCH_BYTES = 4 * 1024 * 1024;
    private static final int HALF_OF_ALL_TAGS = 1 << 30;

    private final CollectiveService service;
    private final Context context;
    private final List<Integer> hosts;
    /** Idle ones, the most recently used last. Only the engine touches this and the tag. */
    private final List<Execution> kept = new ArrayList<>();

    private int nextTag;

    Team(CollectiveService service, Context context, List<Integer> hosts) {
        this.service = service;
        this.context = context;
        this.hosts = hosts;
    }

    public Context context() {
        return context;
    }

    CollectiveService service() {
        return service;
    }

    PostOffice office() {
        return service.office();
    }

    Channel channel() {
        return context.collectives();
    }

    /** Every rank takes a tag for every call, so equal tags mean the same call. */
    int takeTag() {
        int tag = nextTag;
        nextTag = (tag + 1) & Integer.MAX_VALUE;
        channel().mailbox().forgetAbandonment(tag ^ HALF_OF_ALL_TAGS);
        return tag;
    }

    /** Builds the steps of a call. Safe from any thread. */
    Execution compile(CallShape shape) {
        Call call = shape.toCall(context.rank(), hosts);
        return new Execution(this, call, service.schedules().build(call));
    }

    Execution takeExecution(CallShape shape) {
        for (int i = kept.size() - 1; i >= 0; i--) {
            if (shape.matches(kept.get(i).compiledFor())) {
                return kept.remove(i);
            }
        }
        return compile(shape);
    }

    void giveBack(Execution execution) {
        if (execution.scratchBytes() <= KEPT_SCRATCH_BYTES) {
            if (kept.size() == KEPT_EXECUTIONS) {
                kept.removeFirst();
            }
            kept.add(execution);
        }
    }
}
