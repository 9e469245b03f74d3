package io.tandem.internal.session;

import io.tandem.Communicator;
import io.tandem.Group;
import io.tandem.Pending;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.collectives.internal.Algorithms;
import io.tandem.internal.agreement.AgreementProtocol;
import io.tandem.internal.collective.CollectiveService;
import io.tandem.internal.job.Membership;
import io.tandem.internal.message.Context;
import io.tandem.internal.message.Messenger;
import io.tandem.internal.message.PostOffice;
import io.tandem.internal.window.WindowService;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes a session's communicators. To make one, its members tell each other the numbers of their new mailboxes. */
final class Communicators {
    private final Session session;
    private final Membership job;
    private final PostOffice office;
    private final CollectiveService collectives;
    private final WindowService windows;
    private final AgreementProtocol agreements;
    private final OtherJobs otherJobs;
    private final RankCommunicator world;
    private final RankCommunicator self;

    Communicators(Session session, Membership job, PostOffice office, Algorithms algorithms) {
        this.session = session;
        this.job = job;
        this.office = office;
        this.collectives = new CollectiveService(office, job, algorithms);
        this.windows = new WindowService(office.engine());
        this.agreements = new AgreementProtocol(office);
        this.otherJobs = new OtherJobs(this, job);
        int[] everyone = new int[job.size()];
        for (int rank = 0; rank < everyone.length; rank++) {
            everyone[rank] = rank;
        }
        this.world = builtIn("world", Group.of(everyone), false);
        this.self = builtIn("self", Group.of(job.rank()), false);
    }

    RankCommunicator world() {
        return world;
    }

    RankCommunicator self() {
        return self;
    }

    /** Returns a communicator of all ranks that no message of the user's can reach. Comes before any other is made. */
    Communicator forGreeting() {
        return builtIn("the greeting", world.group(), true);
    }

    Session session() {
        return session;
    }

    PostOffice office() {
        return office;
    }

    WindowService windows() {
        return windows;
    }

    AgreementProtocol agreements() {
        return agreements;
    }

    OtherJobs otherJobs() {
        return otherJobs;
    }

    Membership job() {
        return job;
    }

    Communicator duplicate(Communicator parent) {
        Context context = office.openContext();
        return derived(context, parent.group(), share(parent, List.of(context)));
    }

    /** Collective: returns each member's numbers in turn, followed by the ids of its new contexts. Closes those if it fails. */
    int[] share(Communicator parent, List<Context> contexts, int... numbers) {
        int[] own = Arrays.copyOf(numbers, numbers.length + contexts.size());
        for (int i = 0; i < contexts.size(); i++) {
            own[numbers.length + i] = contexts.get(i).ownId();
        }
        int[] all = new int[own.length * parent.size()];
        try {
            parent.allgather(Span.of(own), Span.of(all));
            return all;
        } catch (RuntimeException e) {
            contexts.forEach(office::closeContext);
            throw e;
        }
    }

    Communicator shrink(Context parent) {
        parent.requireUsable("shrink");
        Context context = office.openContext();
        int[] ids;
        try {
            ids = agreements.gather(parent, "shrink", context.ownId());
        } catch (RuntimeException e) {
            office.closeContext(context);
            throw e;
        }
        int[] survivors = IntStream.range(0, ids.length)
                .filter(member -> ids[member] != AgreementProtocol.ABSENT)
                .toArray();
        return derived(
                context,
                parent.group().include(survivors),
                Arrays.stream(survivors).map(member -> ids[member]).toArray());
    }

    Pending<Communicator> iduplicate(Communicator parent) {
        Context context = office.openContext();
        int[] ids = new int[parent.size()];
        Request request = parent.start().allgather(Span.of(new int[] {context.ownId()}), Span.of(ids));
        context.formedBy(request);
        return new Pending<>(derived(context, parent.group(), ids), request);
    }

    Communicator split(Communicator parent, int color, int key) {
        Context context = office.openContext();
        int[] all = share(parent, List.of(context), color, key);
        int[] members = IntStream.range(0, parent.size())
                .filter(member -> all[3 * member] == color)
                .boxed()
                .sorted(Comparator.comparingInt(member -> all[3 * member + 1]))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] ids = Arrays.stream(members).map(member -> all[3 * member + 2]).toArray();
        return derived(context, parent.group().include(members), ids);
    }

    Communicator splitByHost(Communicator parent) {
        // Ranks of different jobs number the hosts differently.
        int first = 0;
        while (job.hostNumber(parent.group().worldRank(first)) != job.hostNumber(job.rank())) {
            first++;
        }
        return split(parent, first, 0);
    }

    /** The other ranks of the parent take no part, so the group's first member collects and hands out the numbers. */
    Optional<Communicator> create(Context parent, Group group, int tag) {
        parent.requireUsable("create");
        int[] members = new int[group.size()];
        for (int i = 0; i < members.length; i++) {
            members[i] = parent.group().rankOf(group.worldRank(i));
            if (members[i] < 0) {
                throw new IllegalArgumentException(
                        "create was given rank " + group.worldRank(i) + " of the world, which is not in " + parent);
            }
        }
        int own = group.rankOf(job.rank());
        if (own < 0) {
            return Optional.empty();
        }
        Messenger messenger = new Messenger(office, parent.housekeeping());
        Context context = office.openContext();
        int[] ids = new int[members.length];
        ids[own] = context.ownId();
        if (own > 0) {
            messenger.sendrecv(Span.of(new int[] {ids[own]}), members[0], tag, Span.of(ids), members[0], tag);
        }
        for (int i = 1; own == 0 && i < members.length; i++) {
            messenger.recv(Span.of(ids, i, 1), members[i], tag);
        }
        for (int i = 1; own == 0 && i < members.length; i++) {
            messenger.send(Span.of(ids), members[i], tag, false);
        }
        return Optional.of(derived(context, group, ids));
    }

    /** Every rank makes these first and in the same order, so all have picked the same numbers. */
    private RankCommunicator builtIn(String name, Group group, boolean closeable) {
        Context context = office.openContext();
        int[] ids = new int[group.size()];
        Arrays.fill(ids, context.ownId());
        return new RankCommunicator(this, collectives.teamOf(context.define(name, group, job.rank(), ids)), closeable);
    }

    RankCommunicator derived(Context context, Group group, int[] ids) {
        context.define("communicator " + context.number(), group, job.rank(), ids);
        return new RankCommunicator(this, collectives.teamOf(context), true);
    }
}
