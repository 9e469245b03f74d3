package io.tandem.internal.session;

import io.tandem.Blocks;
import io.tandem.Collectives;
import io.tandem.Communicator;
import io.tandem.Group;
import io.tandem.Intercommunicator;
import io.tandem.Pending;
import io.tandem.Plan;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.collective.CrossForm;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.Messenger;
import io.tandem.internal.message.PostOffice;
import io.tandem.internal.message.Prober;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Intercommunicator}. Its collectives run on a communicator of both groups, and its
 * messages on a context whose members are the other group.
 */
final class RankIntercommunicator extends CrossForm<@Nullable Void> implements Intercommunicator, Messaging {
    /** What each member tells the others in a split: colour, key, and the ids of its two contexts. */
    private static final int FACTS = 4;

    private final Communicators maker;
    private final RankCommunicator both;
    private final int boundary;
    private final Group own;
    private final Context remote;
    private final Messenger messenger;
    private final Prober prober;

    /**
     * Two new contexts and, once the members have told each other, their ids.
     *
     * @param remoteIds those of the other group only
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Contexts(Context both, int[] ids, Context remote, int[] remoteIds) {}

    private RankIntercommunicator(Communicators maker, RankCommunicator both, int boundary, Contexts contexts) {
        super(both, boundary);
        this.maker = maker;
        this.both = both;
        this.boundary = boundary;
        Group first = both.group().include(IntStream.range(0, boundary).toArray());
        Group second = both.group().difference(first);
        own = both.rank() < boundary ? first : second;
        String name = "intercommunicator " + contexts.both().number();
        remote = contexts.remote()
                .define(
                        name,
                        both.rank() < boundary ? second : first,
                        maker.job().rank(),
                        contexts.remoteIds());
        messenger = new Messenger(maker.office(), remote.messages());
        prober = new Prober(maker.office(), remote.messages(), messenger);
    }

    /**
     * Joins the first {@code boundary} members with the rest.
     *
     * @param ids those of each member's two contexts in turn
     */
    static RankIntercommunicator of(
            Communicators maker, List<Context> contexts, Group members, int boundary, int[] ids) {
        boolean first = members.rankOf(maker.job().rank()) < boundary;
        int[] bothIds = IntStream.range(0, members.size())
                .map(member -> ids[2 * member])
                .toArray();
        int[] remoteIds = (first ? IntStream.range(boundary, members.size()) : IntStream.range(0, boundary))
                .map(member -> ids[2 * member + 1])
                .toArray();
        return of(maker, new Contexts(contexts.getFirst(), bothIds, contexts.getLast(), remoteIds), members, boundary);
    }

    static List<Context> openContexts(PostOffice office) {
        return List.of(office.openContext(), office.openContext());
    }

    private static RankIntercommunicator of(Communicators maker, Contexts contexts, Group members, int boundary) {
        return new RankIntercommunicator(
                maker, maker.derived(contexts.both(), members, contexts.ids()), boundary, contexts);
    }

    @Override
    public Context context() {
        return remote;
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
    public int rank() {
        return both.rank() < boundary ? both.rank() : both.rank() - boundary;
    }

    @Override
    public int size() {
        return own.size();
    }

    @Override
    public int remoteSize() {
        return remote.size();
    }

    @Override
    public Group group() {
        return own;
    }

    @Override
    public Group remoteGroup() {
        return remote.group();
    }

    @Override
    public Session session() {
        return maker.session();
    }

    @Override
    public Collectives<Request> start() {
        return new CrossForm<>(both.start(), boundary);
    }

    @Override
    public Collectives<Plan<Request>> plan() {
        return new CrossForm<>(both.plan(), boundary);
    }

    @Override
    public Communicator merge(boolean high) {
        return both.split(0, high ? 1 : 0);
    }

    @Override
    public Intercommunicator duplicate() {
        return split(0, 0).orElseThrow();
    }

    /** One exchange fills both arrays of ids: all members send the first, and those of the other group then the second. */
    @Override
    public Pending<Intercommunicator> iduplicate() {
        List<Context> opened = openContexts(maker.office());
        Contexts contexts =
                new Contexts(opened.getFirst(), new int[both.size()], opened.getLast(), new int[remoteSize()]);
        int firstRemote = both.rank() < boundary ? boundary : 0;
        int[] partners = IntStream.concat(
                        IntStream.range(0, both.size()), IntStream.range(firstRemote, firstRemote + remoteSize()))
                .toArray();
        Span[] send = new Span[partners.length];
        Span[] receive = new Span[partners.length];
        Arrays.setAll(
                send,
                i -> Span.of(new int[] {opened.get(i < both.size() ? 0 : 1).ownId()}));
        Arrays.setAll(
                receive,
                i -> i < both.size()
                        ? Span.of(contexts.ids(), i, 1)
                        : Span.of(contexts.remoteIds(), i - both.size(), 1));
        Request request = both.start().neighborAlltoall(partners, Blocks.of(send), partners, Blocks.of(receive));
        opened.forEach(context -> context.formedBy(request));
        return new Pending<>(of(maker, contexts, both.group(), boundary), request);
    }

    @Override
    public Optional<Intercommunicator> split(int color, int key) {
        List<Context> contexts = openContexts(maker.office());
        int[] all = maker.share(both, contexts, color, key);
        int[] members = IntStream.range(0, both.size())
                .filter(member -> all[FACTS * member] == color)
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(member -> member >= boundary)
                        .thenComparingInt(member -> all[FACTS * member + 1]))
                .mapToInt(Integer::intValue)
                .toArray();
        int inFirst =
                (int) Arrays.stream(members).filter(member -> member < boundary).count();
        if (inFirst == 0 || inFirst == members.length) {
            contexts.forEach(maker.office()::closeContext);
            return Optional.empty();
        }
        int[] ids = Arrays.stream(members)
                .flatMap(member -> Arrays.stream(all, FACTS * member + 2, FACTS * member + FACTS))
                .toArray();
        return Optional.of(of(maker, contexts, both.group().include(members), inFirst, ids));
    }

    @Override
    public int[] failedRanks() {
        return maker.office().acknowledgeDeaths(remote);
    }

    @Override
    public void revoke() {
        both.revoke();
        maker.office().revoke(remote);
    }

    @Override
    public boolean agree(boolean flag) {
        return both.agree(flag);
    }

    @Override
    public void disconnect() {
        // First, since a rank that is past the barrier is free to die.
        both.context().disconnect();
        remote.disconnect();
        try {
            both.barrier();
        } catch (TandemException e) {
            if (e.reason() != Reason.PEER_FAILED && e.reason() != Reason.PEER_CLOSED && e.reason() != Reason.REVOKED) {
                throw e;
            }
        } finally {
            close();
        }
    }

    @Override
    public void close() {
        both.close();
        maker.office().closeContext(remote);
    }

    @Override
    public String toString() {
        return remote.toString();
    }
}
