package io.tandem.internal.session;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Exchange;
import io.tandem.Group;
import io.tandem.Intercommunicator;
import io.tandem.Pending;
import io.tandem.PointToPoint;
import io.tandem.Port;
import io.tandem.Session;
import io.tandem.Shuffled;
import io.tandem.Span;
import io.tandem.Spawn;
import io.tandem.Window;
import io.tandem.internal.collective.Planning;
import io.tandem.internal.collective.Running;
import io.tandem.internal.collective.Shuffles;
import io.tandem.internal.collective.Starting;
import io.tandem.internal.collective.Team;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.Messenger;
import io.tandem.internal.message.Prober;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Communicator}. It only passes each call to the part that serves it. */
final class RankCommunicator extends Running implements Communicator, Messaging {
    private final Communicators maker;
    private final Context context;
    private final Messenger messenger;
    private final Prober prober;
    private final Starting starting;
    private final Planning planning;
    private final boolean closeable;

    RankCommunicator(Communicators maker, Team team, boolean closeable) {
        super(team);
        this.maker = maker;
        this.context = team.context();
        this.messenger = new Messenger(maker.office(), context.messages());
        this.prober = new Prober(maker.office(), context.messages(), messenger);
        this.starting = new Starting(team);
        this.planning = new Planning(team);
        this.closeable = closeable;
    }

    @Override
    public void close() {
        if (closeable) {
            team.close();
        }
    }

    @Override
    public int rank() {
        return context.rank();
    }

    @Override
    public int size() {
        return context.size();
    }

    @Override
    public Session session() {
        return maker.session();
    }

    @Override
    public Group group() {
        return context.group();
    }

    @Override
    public Messenger messenger() {
        return messenger;
    }

    @Override
    public Prober prober() {
        return prober;
    }

    @Override
    public Starting start() {
        return starting;
    }

    @Override
    public Planning plan() {
        return planning;
    }

    @Override
    public Exchange ialltoall(Span send, Span receive) {
        return starting.ialltoall(send, receive);
    }

    @Override
    public Exchange ialltoallv(Blocks send, Blocks receive) {
        return starting.ialltoallv(send, receive);
    }

    @Override
    public <A> Shuffled<A> shuffle(Blocks send, IntFunction<A> newArray) {
        return Shuffles.intoArray(this, send, newArray);
    }

    @Override
    public Blocks shuffleInto(Blocks send, LongFunction<Span> newSpan) {
        return Shuffles.intoSpan(this, send, newSpan);
    }

    @Override
    public Communicator duplicate() {
        return maker.duplicate(this);
    }

    @Override
    public Pending<Communicator> iduplicate() {
        return maker.iduplicate(this);
    }

    @Override
    public Communicator split(int color, int key) {
        return maker.split(this, color, key);
    }

    @Override
    public Communicator splitByHost() {
        return maker.splitByHost(this);
    }

    @Override
    public Optional<Communicator> create(Group group, int tag) {
        return maker.create(context, group, tag);
    }

    @Override
    public Window createWindow(Span memory) {
        return maker.windows().create(this, memory);
    }

    @Override
    public Window allocateWindow(ElementType type, long count) {
        return maker.windows().allocate(this, type, count);
    }

    @Override
    public int[] failedRanks() {
        return maker.office().acknowledgeDeaths(context);
    }

    @Override
    public void revoke() {
        maker.office().revoke(context);
    }

    @Override
    public boolean agree(boolean flag) {
        return maker.agreements().agree(context, flag);
    }

    @Override
    public Communicator shrink() {
        return maker.shrink(context);
    }

    @Override
    public Intercommunicator spawn(int root, Spawn... programs) {
        return maker.otherJobs().spawn(this, root, programs);
    }

    @Override
    public Intercommunicator accept(@Nullable Port port, int root) {
        return maker.otherJobs().accept(this, port, root);
    }

    @Override
    public Intercommunicator connect(@Nullable String portName, int root) {
        return maker.otherJobs().connect(this, portName, root);
    }

    @Override
    public Intercommunicator createIntercommunicator(
            int leader, @Nullable PointToPoint bridge, int remoteLeader, int tag) {
        return Meeting.hold(
                maker,
                this,
                leader,
                "createIntercommunicator",
                Meeting.Side.EITHER,
                () -> Bridge.over(maker.office(), bridge, remoteLeader, tag));
    }

    @Override
    public Context context() {
        return context;
    }

    @Override
    public String toString() {
        return context.toString();
    }
}
