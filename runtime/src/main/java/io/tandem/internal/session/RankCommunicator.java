package io.tandem.internal.session;

import io.tandem.Blocks;
import io.tandem.Collectives;
import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Exchange;
import io.tandem.Group;
import io.tandem.Message;
import io.tandem.Pending;
import io.tandem.Planner;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Shuffled;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.Window;
import io.tandem.internal.collective.Planning;
import io.tandem.internal.collective.Running;
import io.tandem.internal.collective.Shuffles;
import io.tandem.internal.collective.Starting;
import io.tandem.internal.collective.Team;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.engine.Requests;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.Messenger;
import io.tandem.internal.message.Prober;
import java.time.Duration;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongFunction;

/** The one implementation of {@link Communicator}. It only passes each call to the part that serves it. */
final class RankCommunicator extends Running implements Communicator {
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
    public void send(Span data, int destination, int tag) {
        messenger.send(data, destination, tag, false);
    }

    @Override
    public void ssend(Span data, int destination, int tag) {
        messenger.send(data, destination, tag, true);
    }

    @Override
    public Request isend(Span data, int destination, int tag) {
        return messenger.isend(data, destination, tag, false);
    }

    @Override
    public Request issend(Span data, int destination, int tag) {
        return messenger.isend(data, destination, tag, true);
    }

    @Override
    public Status recv(Span into, int source, int tag) {
        return messenger.recv(into, source, tag);
    }

    @Override
    public Request irecv(Span into, int source, int tag) {
        return messenger.irecv(into, source, tag);
    }

    @Override
    public Status sendrecv(Span data, int destination, int sendTag, Span into, int source, int receiveTag) {
        return messenger.sendrecv(data, destination, sendTag, into, source, receiveTag);
    }

    @Override
    public Status sendrecvInPlace(Span data, int destination, int sendTag, int source, int receiveTag) {
        return messenger.sendrecvInPlace(data, destination, sendTag, source, receiveTag);
    }

    @Override
    public Status probe(int source, int tag) {
        return prober.describe(source, tag);
    }

    @Override
    public Status probe(int source, int tag, Duration timeout) {
        return prober.await(source, tag, false, Requests.nanosOf(timeout)).status();
    }

    @Override
    public Optional<Status> iprobe(int source, int tag) {
        return prober.look(source, tag, false).map(Message::status);
    }

    @Override
    public Message mprobe(int source, int tag) {
        return prober.await(source, tag, true, Driver.FOREVER);
    }

    @Override
    public Message mprobe(int source, int tag, Duration timeout) {
        return prober.await(source, tag, true, Requests.nanosOf(timeout));
    }

    @Override
    public Optional<Message> improbe(int source, int tag) {
        return prober.look(source, tag, true);
    }

    @Override
    public Collectives<Request> start() {
        return starting;
    }

    @Override
    public Planner plan() {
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
    public String toString() {
        return context.toString();
    }
}
