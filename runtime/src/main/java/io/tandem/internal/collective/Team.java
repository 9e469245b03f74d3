package io.tandem.internal.collective;

import io.tandem.TandemException.Reason;
import io.tandem.collectives.internal.Call;
import io.tandem.collectives.internal.Hosts;
import io.tandem.internal.data.TypeBits;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.message.Arrival;
import io.tandem.internal.message.Channel;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.PostOffice;
import org.jspecify.annotations.Nullable;

/** What the collectives of one communicator share: their tags, and some idle executions, which spare a call its garbage. */
public final class Team {
    private static final int KEPT_EXECUTIONS = 8;
    private static final long DIGEST_FACTOR = 0x9E3779B97F4A7C15L;

    private final CollectiveService service;
    private final Context context;
    private final Hosts hosts;
    /** Only the engine touches these and the account of the calls. */
    private final Execution[] idle = new Execution[KEPT_EXECUTIONS];

    private int idleCount;

    private long calls;
    private long digest;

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

    /** Adds a call to the account that the members compare when they close. */
    void count(long signature) {
        if (calls++ == 0) {
            service.audit().open(this);
        }
        digest = (Long.rotateLeft(digest, Integer.SIZE) ^ (signature >>> TypeBits.WIDTH)) * DIGEST_FACTOR;
    }

    /** Moves the account to the tallies of the members. */
    void settleTallies() {
        for (int member = 0; member < context.size(); member++) {
            Peer peer = office().engine().peers().find(context.group().worldRank(member));
            if (peer != null) {
                peer.tally().add(calls, digest);
            }
        }
        calls = 0;
        digest = 0;
    }

    /** Drops the messages that a finished call has left, if one has, and returns what they show. */
    @Nullable
    Failure takeLeftover() {
        Arrival message = channel().mailbox().findLeftover();
        if (message == null) {
            return null;
        }
        int sender = context.group().rankOf(message.source);
        Failure failure = new Failure(Reason.MISMATCH, Signature.describeLeftover(sender, message, context.rank()));
        office().abandon(channel(), message.tag, failure);
        context.collectiveFailed(failure);
        return failure;
    }

    /** Takes no more calls. Safe from any thread. */
    public void close() {
        Errand.start(office().engine(), () -> service.audit().close(this));
        office().closeContext(context);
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
