package io.tandem.internal.collective;

import io.tandem.collectives.internal.Algorithms;
import io.tandem.collectives.internal.Hosts;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.job.Membership;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.PostOffice;
import io.tandem.internal.reduce.Reducer;

/** What the collectives of one session share. */
public final class CollectiveService {
    private final PostOffice office;
    private final Membership job;
    private final Algorithms algorithms;
    private final Audit audit;
    private final Reducer reducer = new Reducer();

    public CollectiveService(PostOffice office, Membership job, Algorithms algorithms) {
        this.office = office;
        this.job = job;
        this.algorithms = algorithms;
        this.audit = new Audit(office);
        office.engine().serve(audit, Frame.AWAITING, Frame.FINISHED);
        office.engine().serve(new AbandonProtocol(office), Frame.ABANDON);
    }

    public Team teamOf(Context context) {
        int[] hosts = new int[context.size()];
        for (int member = 0; member < hosts.length; member++) {
            hosts[member] = job.hostNumber(context.group().worldRank(member));
        }
        return new Team(this, context, new Hosts(hosts));
    }

    PostOffice office() {
        return office;
    }

    Audit audit() {
        return audit;
    }

    Algorithms algorithms() {
        return algorithms;
    }

    /** For the engine's owner. */
    Reducer reducer() {
        return reducer;
    }
}
