package io.tandem.internal.collective;

import io.tandem.collectives.internal.Schedules;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.job.Membership;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.PostOffice;
import io.tandem.internal.reduce.Reducer;
import java.util.ArrayList;
import java.util.List;

/** What the collectives of one session share. */
public final class CollectiveService {
    private final PostOffice office;
    private final Membership job;
    private final Schedules schedules;
    private final Reducer reducer = new Reducer();

    public CollectiveService(PostOffice office, Membership job, Schedules schedules) {
        this.office = office;
        this.job = job;
        this.schedules = schedules;
        office.engine().serve(new AbandonProtocol(office), Frame.ABANDON);
    }

    public Team teamOf(Context context) {
        List<Integer> hosts = new ArrayList<>(context.size());
        for (int member = 0; member < context.size(); member++) {
            hosts.add(job.hostNumber(context.group().worldRank(member)));
        }
        return new Team(this, context, hosts);
    }

    PostOffice office() {
        return office;
    }

    Schedules schedules() {
        return schedules;
    }

    /** For the engine's owner. */
    Reducer reducer() {
        return reducer;
    }
}
