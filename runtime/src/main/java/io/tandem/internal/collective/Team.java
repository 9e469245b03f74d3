package io.tandem.internal.collective;

import io.tandem.collectives.internal.Call;
import io.tandem.collectives.internal.Hosts;
import io.tandem.internal.message.Channel;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.PostOffice;

/** What the collectives of one communicator share: their tags, and some idle executions, which spare a call its garbage. */
public final class Team {
    private static final int KEPT_EXECUTIONS = 8;
    private static final int HALF_OF_ALL_TAGS = 1 << 30;

    private final CollectiveService service;
    private final Context context;
    private final Hosts hosts;
    /** Only the engine touches these and the tag. */
    private final Execution[] idle = new Execution[KEPT_EXECUTIONS];

    private int idleCount;

    private int nextTag;

    Team(CollectiveService service, Context context, Hosts hosts) {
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

    Call blankCall() {
        return new Call(context.rank(), hosts);
    }

    Execution takeExecution() {
        return idleCount == 0 ? new Execution(this) : idle[--idleCount];
    }

    void giveBack(Execution execution) {
        if (idleCount < KEPT_EXECUTIONS) {
            execution.shedScratch();
            idle[idleCount++] = execution;
        }
    }
}
