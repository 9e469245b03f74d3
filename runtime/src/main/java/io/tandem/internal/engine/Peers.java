package io.tandem.internal.engine;

import io.tandem.internal.job.Membership;
import io.tandem.internal.job.link.Linker;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The table of a rank's peers. The ranks of its job have their own numbers in it, and those of other jobs follow. A peer
 * that had no link when the session opened takes no memory until it is used.
 */
public final class Peers {
    private final Engine engine;
    private final Network network;
    private final Link noLink;

    /** Those that have or had a link, or are getting one. For the engine's owner, as are the next two. */
    private final List<Peer> active = new ArrayList<>();

    private final List<Linking> linkings = new ArrayList<>();
    private Linker linker;

    private volatile @Nullable Peer[] table;

    Peers(Engine engine, Membership job, Network network) {
        this.engine = engine;
        this.network = network;
        this.linker = job.linker();
        this.noLink = new NoLink(network.eagerBytesOfNewLinks());
        @Nullable Peer[] linked = new Peer[job.size()];
        for (int rank = 0; rank < linked.length; rank++) {
            Link link = network.link(rank);
            if (link != null) {
                active.add(new Peer(engine, rank, link, Peer.State.UP));
                linked[rank] = active.getLast();
            }
        }
        table = linked;
    }

    /** Safe from any thread, as is {@link #find}. */
    public Peer get(int number) {
        Peer peer = find(number);
        return peer != null ? peer : add(number);
    }

    /** Returns a peer only if it has been used. */
    public @Nullable Peer find(int number) {
        @Nullable Peer[] peers = table;
        return number < peers.length ? peers[number] : null;
    }

    /** Returns the list itself, which grows. */
    public List<Peer> active() {
        return active;
    }

    /** From here on the ranks may well make different calls, so that their tallies prove nothing. */
    public void spoilTallies() {
        active.forEach(peer -> peer.tally().spoil());
    }

    /** Has links made by something other than the job. Comes before any is wanted. */
    public void linkWith(Linker linker) {
        this.linker = linker;
    }

    /**
     * A link has been made, at the wish of either end. Safe from any thread, as are the next three.
     *
     * @param adoption puts it into the network
     */
    public void linked(int number, Runnable adoption) {
        post(() -> {
            adoption.run();
            get(number).linkUp(Objects.requireNonNull(network.link(number)));
        });
    }

    /** Nobody listens at a peer's address any more. */
    public void refused(int number, String cause) {
        post(() -> get(number).refused(cause));
    }

    /** A peer has died, or cannot be reached. */
    public void lost(int number, String cause) {
        post(() -> engine.deaths().suspect(get(number), cause));
    }

    /**
     * Links the peers, and waits until each is linked or has turned out to be gone.
     *
     * @param needsAll whether one that is gone is a failure
     */
    public void link(int[] numbers, boolean needsAll) {
        new Linking(numbers, needsAll).run();
    }

    Link noLink() {
        return noLink;
    }

    Linker linker() {
        return linker;
    }

    void activate(Peer peer) {
        active.add(peer);
        if (engine.isClosing()) {
            peer.tally().sayGoodbye(peer.outbox());
        }
    }

    /** A peer is no longer waiting for its link. */
    void settled() {
        if (!linkings.isEmpty()) {
            List.copyOf(linkings).forEach(Linking::advance);
        }
    }

    /** Queues the news and no more, since the thread that brings it is none that the policy lets move data. */
    private void post(Runnable news) {
        engine.driver().baton().post(() -> {
            news.run();
            engine.settle();
        });
    }

    private synchronized Peer add(int number) {
        Peer peer = find(number);
        if (peer == null) {
            @Nullable Peer[] peers = number < table.length ? table : Arrays.copyOf(table, 2 * number);
            peer = new Peer(engine, number, noLink, Peer.State.KNOWN);
            // It has missed the collectives that came before.
            peer.tally().ignore();
            VarHandle.releaseFence();
            peers[number] = peer;
            table = peers;
        }
        return peer;
    }

    private final class Linking extends Operation {
        private final int[] numbers;
        private final boolean needsAll;
        private int settled;

        Linking(int[] numbers, boolean needsAll) {
            super(Peers.this.engine);
            this.numbers = numbers;
            this.needsAll = needsAll;
        }

        @Override
        protected void begin() {
            for (int number : numbers) {
                get(number).connect();
            }
            linkings.add(this);
            advance();
        }

        void advance() {
            while (settled < numbers.length && get(numbers[settled]).state() != Peer.State.CONNECTING) {
                Peer peer = get(numbers[settled++]);
                if (needsAll && peer.isGone()) {
                    noteFailure(peer.closedFailure());
                }
            }
            if (settled == numbers.length && linkings.remove(this)) {
                finish();
            }
        }

        @Override
        protected void giveUp(Failure reason) {
            linkings.remove(this);
            cutOff(reason);
        }

        @Override
        protected String kind() {
            return "connectAll";
        }

        @Override
        public String toString() {
            return "making its links";
        }
    }
}
