package io.tandem.internal.job.coordinator;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.coordinator.Blame.Evidence;
import io.tandem.internal.job.wire.Contact;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.job.wire.Roster;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.internal.news.JobFailure;
import io.tandem.internal.news.JobListener;
import io.tandem.internal.news.Ranks;
import io.tandem.transport.internal.stream.TlsStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The coordinator's rules, free of sockets and threads: who has joined, closed and exited, and what follows from it.
 * Under a launcher ranks may open many sessions; each rank's n-th meets the others' n-th.
 */
public final class Registry {
    /** Ranks of different versions refuse each other. Not read from the jar, which a user may have repackaged. */
    public static final String VERSION = "0.1.0";

    public static final String VANISHED = "ended without closing its session: it was killed, crashed or exited";

    private static final int MAX_HOST_CHARS = 255;

    /** Who hosts the coordinator. */
    public enum Hosting {
        /** Reports how each rank's process ends. */
        LAUNCHER,
        /** Serves one session. On one host, it may exit once it has closed its own. */
        RANK_ZERO,
        /** The JVM whose threads are the ranks. */
        LOCAL
    }

    /** The coordinator's listening socket. */
    public interface Entrance {
        /** Returns once the port is free. */
        void close();

        int wrongSecrets();
    }

    final Questions questions = new Questions();
    private final Blame blame = new Blame();
    private final String jobId;
    private final Hosting hosting;
    private final boolean oneHost;
    private final Entrance entrance;
    private final JobListener listener;
    private final Seat[] seats;
    private final BitSet joining = new BitSet();
    private final BitSet finished = new BitSet();
    private int sessionsFormed;
    private boolean spansHosts;
    private boolean hostHasCome;
    private boolean hostHasLeft;
    private boolean survives;
    private @Nullable JobFailure failure;

    public Registry(String jobId, int size, Hosting hosting, boolean oneHost, Entrance entrance, JobListener listener) {
        this.jobId = jobId;
        this.hosting = hosting;
        this.oneHost = oneHost;
        this.entrance = entrance;
        this.listener = listener;
        seats = new Seat[size];
        for (int rank = 0; rank < size; rank++) {
            seats[rank] = new Seat(rank);
        }
    }

    public void receive(Caller caller, Packet packet) throws ProtocolException {
        if (caller.welcomed == (packet.kind() == Kind.HELLO)) {
            throw packet.unexpected();
        }
        switch ((Kind) packet.kind()) {
            case HELLO -> greet(caller, packet.nextText(), packet.nextInt(), packet.nextText());
            case JOIN -> join(caller, packet);
            case OUT_OF_TIME -> giveUpOnMissingRanks(caller, packet.nextText());
            case FAULT, ABORT -> hearFault(seats[caller.rank], packet);
            case DYING -> strike(seats[caller.rank]);
            case ACCUSE ->
                hearAccusation(seats[caller.rank], seats[packet.nextIntBelow(seats.length)], packet.nextText());
            case LOST -> hearLoss(seats[caller.rank], seats[packet.nextIntBelow(seats.length)], packet.nextText());
            case ANSWER -> questions.takeAnswer(caller, packet);
            case TELL -> listener.told(caller.rank, packet.nextText(), packet.nextBytes());
            case UNWINDING -> blame.expect(caller.rank);
            case LEAVE -> leave(caller, packet);
            default -> throw packet.unexpected();
        }
    }

    public void disconnected(Caller caller, IOException cause) {
        if (!caller.welcomed) {
            return;
        }
        Seat seat = seats[caller.rank];
        seat.callers.remove(caller);

        questions.excuse(caller);
        boolean watched = hosting == Hosting.LAUNCHER;
        if (cause instanceof ProtocolException) {
            lost(seat.rank, "sent the coordinator " + Sockets.reason(cause), 1);
        } else if (cause instanceof SSLException) {
            lost(seat.rank, "lost its lifeline: " + Sockets.reason(cause), 1);
        } else if (!Sockets.wasHungUp(cause) && (watched || caller.isInSession())) {
            lost(seat.rank, "no longer answers: its host is down or cut off (" + Sockets.reason(cause) + ")", 1);
        } else if (caller.isInSession()) {
            seat.abandonedSession = true;
            if (!watched) {
                lost(seat.rank, VANISHED, 1);
            } else if (survives) {
                strike(seat);
            } else {
                blame.observe(seat.failure(VANISHED, 1), Evidence.PROVISIONAL);
            }
        }
        judgeExit(seat);
    }

    public void exited(int rank, String host, Seat.Exit exit) {
        seats[rank].host = host;
        seats[rank].exit = exit;
        judgeExit(seats[rank]);
    }

    /** A rank is certainly gone. A job that has formed and survives goes on without it. */
    void lost(int rank, String how, int exitCode) {
        Seat seat = seats[rank];
        if (!survives) {
            blame.observe(seat.failure(how, exitCode), Evidence.CERTAIN);
        } else if (failure == null && !finished.get(rank)) {
            strike(seat);
            seat.mourned = true;
            JobFailure death = seat.failure(how, exitCode);
            listener.died(death);
            seat.callers.forEach(caller -> caller.send(Packet.of(Kind.FAILED).put(death.message())));
            finish(seat);
        }
    }

    /** Announces a failure if one is due, and returns when to look again. */
    public Deadline review() {
        JobFailure verdict = failure == null ? blame.verdict() : null;
        if (verdict != null) {
            fail(verdict);
        }
        return questions.deliver().orSooner(failure == null ? blame.deadline() : Deadline.never());
    }

    public void fail(JobFailure first) {
        if (failure != null || finished.cardinality() == seats.length) {
            return;
        }
        failure = first;
        // Others may have been quicker than rank 0 itself, which must still get in to hear of the failure.
        if (hostHasCome) {
            entrance.close();
        }
        listener.failed(first);
        broadcast(Packet.of(Kind.FAILED).put(first.message()));
    }

    /** Tells whether a coordinator that rank 0 hosts has nothing left to do. */
    boolean isOver() {
        return hostHasCome
                && (failure != null
                        || (hostHasLeft && Stream.of(seats).allMatch(seat -> seat.mourned || seat.callers.isEmpty())));
    }

    /** Lists rank 0 last: once it hears that the job is over, its JVM may end and take the coordinator with it. */
    List<Caller> callers() {
        List<Caller> callers = new ArrayList<>();
        for (int rank = seats.length - 1; rank >= 0; rank--) {
            callers.addAll(seats[rank].callers);
        }
        return callers;
    }

    private void greet(Caller caller, String version, int size, String host) throws ProtocolException {
        if (host.length() > MAX_HOST_CHARS) {
            throw new ProtocolException("a host name of more than " + MAX_HOST_CHARS + " characters");
        }
        if (failure != null) {
            caller.send(Packet.of(Kind.FAILED).put(failure.message()));
        } else if (!version.equals(VERSION)) {
            String what = "runs Tandem " + version + ", but the job runs " + VERSION + "; use one version on all hosts";
            refuseMisfit(caller, host, what);
        } else if (size != seats.length || caller.rank < 0 || caller.rank >= size) {
            String what = "expects " + size + " ranks, but the job has " + seats.length + "; give all one TANDEM_SIZE";
            refuseMisfit(caller, host, what);
        } else if (seats[caller.rank].isTakenByOtherThan(caller)) {
            refuseDouble(caller);
        } else if (hosting == Hosting.RANK_ZERO && sessionsFormed > 0) {
            caller.send(Packet.of(Kind.REDIAL));
        } else {
            seats[caller.rank].host = host;
            seats[caller.rank].callers.add(caller);
            caller.welcomed = true;

            hostHasCome |= hosting == Hosting.RANK_ZERO && caller.rank == 0;
            caller.send(Packet.of(Kind.WELCOME).put(oneHost));
            listener.connected(caller.rank, host);
        }
    }

    /** It knows the secret, so a job that is still forming would wait for it in vain. */
    private void refuseMisfit(Caller caller, String host, String what) {
        String message = Ranks.name(caller.rank, host) + " " + what;
        caller.send(Packet.of(Kind.REFUSED).put(message));
        if (sessionsFormed == 0) {
            fail(new JobFailure(caller.rank, message, 1));
        }
    }

    private void refuseDouble(Caller caller) {
        String message = seats[caller.rank].name() + " has already joined; give each process its own TANDEM_RANK";
        caller.send(Packet.of(Kind.REFUSED).put(message));
    }

    private void join(Caller caller, Packet packet) throws ProtocolException {
        Seat seat = seats[caller.rank];
        if (caller.joining) {
            throw packet.unexpected();
        }
        if (seat.isTakenByOtherThan(caller)) {
            refuseDouble(caller);
            return;
        }
        seat.application = new Seat.Application(caller, packet.nextText(), Contact.read(packet), packet.nextInt());
        JobFailure conflict = joining.isEmpty() ? null : Terms.conflict(seat, seats[joining.nextSetBit(0)]);
        if (conflict != null) {
            fail(conflict);
        }
        caller.joining = true;
        joining.set(seat.rank);
        blame.cleared(seat.rank);
        listener.joined(seat.rank);
        failIfAwaitedRankIsGone();
        if (failure == null && joining.cardinality() == seats.length) {
            introduceRanks();
        }
    }

    private void introduceRanks() {

        List<Roster.Entry> entries = new ArrayList<>();
        for (Seat seat : seats) {
            Seat.Application application = Objects.requireNonNull(seat.application);
            survives = Terms.survives(application.terms());
            entries.add(new Roster.Entry(seat.host, Identity.keyOf(application.hostIdentity()), application.contact()));
        }
        Roster formed = new Roster(++sessionsFormed == 1 ? jobId : jobId + "-" + sessionsFormed, entries);
        Packet roster = formed.toPacket();
        spansHosts = formed.spansHosts();
        listener.formed(survives);
        joining.clear();
        for (Seat seat : seats) {
            Caller caller = Objects.requireNonNull(seat.application).caller();
            caller.joining = false;
            caller.openSessions++;
            caller.send(roster);
        }
    }

    private void giveUpOnMissingRanks(Caller caller, String timeout) {
        if (!caller.joining) {
            return; // The roster is on its way.
        }
        BitSet missing = new BitSet();
        missing.set(0, seats.length);
        missing.andNot(joining);
        int refused = entrance.wrongSecrets();
        String message = Ranks.list(missing) + " of " + seats.length + " did not join within " + timeout
                + (refused > 0 ? " (connections refused for a wrong secret: " + refused + ")" : "")
                + "; start every rank, or raise TANDEM_JOIN_TIMEOUT";
        fail(new JobFailure(missing.nextSetBit(0), message, 1));
    }

    private void hearFault(Seat seat, Packet packet) throws ProtocolException {
        int exitCode = packet.nextInt();
        boolean followOn = packet.nextBoolean();
        String cause = packet.nextText();
        if (seat.dead || (survives && packet.kind() == Kind.FAULT && seat.hasSession())) {
            lost(seat.rank, cause, exitCode);
        } else {
            blame.hear(seat.failure(cause, exitCode), followOn ? Evidence.HEARSAY : Evidence.CERTAIN);
        }
    }

    private void hearAccusation(Seat witness, Seat peer, String cause) {
        if (!witness.dead) {
            lost(peer.rank, "cannot be reached by " + witness.name() + ": " + cause, 1);
        }
    }

    /** Tells the other ranks of a death, whose cause may come later. */
    private void strike(Seat seat) {
        if (survives && !seat.dead) {
            seat.dead = true;
            Packet news = Packet.of(Kind.DEAD).put(seat.rank);
            callers().stream().filter(caller -> !seats[caller.rank].dead).forEach(caller -> caller.send(news));
        }
    }

    private void hearLoss(Seat witness, Seat peer, String cause) {
        String message = witness.name() + " cannot reach " + peer.name() + ": " + cause;
        // The peer then finds the link closed, and must not be the one who is believed.
        blame.observe(
                new JobFailure(peer.rank, message, 1),
                cause.startsWith(TlsStream.CHANGED) ? Evidence.CERTAIN : Evidence.HEARSAY);
    }

    private void leave(Caller caller, Packet packet) throws ProtocolException {
        if (caller.openSessions == 0) {
            throw packet.unexpected();
        }
        caller.openSessions--;
        listener.closed(caller.rank);
        if (hosting == Hosting.LAUNCHER && !caller.isInSession()) {
            blame.stopped(caller.rank);
        } else if (hosting == Hosting.RANK_ZERO && caller.rank == 0) {
            hostHasLeft = true;
            entrance.close();
            // Across hosts it stays, and says nothing: the kernel probes only a connection that has nothing to send.
            for (Caller told : spansHosts ? List.of(caller) : callers()) {
                told.send(Packet.of(Kind.HOST_LEFT));
            }
        }
    }

    /** The launcher's news may overtake the rank's last messages, so an exit is certain once those have been read. */
    private void judgeExit(Seat seat) {
        Seat.Exit exit = seat.exit;
        boolean allRead = seat.callers.isEmpty();
        if (exit == null || seat.mourned || (survives && !allRead)) {
            return;
        }
        if (seat.dead || (survives && exit.isBySignal())) {
            lost(
                    seat.rank,
                    exit.code() != 0 ? exit.how() : "exited without closing its session in good order",
                    Math.max(1, exit.code()));
        } else if (exit.code() != 0) {
            blame.observe(seat.failure(exit.how(), exit.code()), allRead ? Evidence.CERTAIN : Evidence.PROVISIONAL);
        } else if (seat.abandonedSession) {
            blame.observe(seat.failure("exited without closing its session", 1), Evidence.CERTAIN);
        } else if (allRead && !blame.suspects(seat.rank) && !finished.get(seat.rank)) {
            finish(seat);
        }
    }

    private void finish(Seat seat) {
        blame.cleared(seat.rank);
        finished.set(seat.rank);
        failIfAwaitedRankIsGone();
        if (failure == null && finished.cardinality() == seats.length) {
            listener.finished();
        }
    }

    private void failIfAwaitedRankIsGone() {
        if (!finished.isEmpty() && !joining.isEmpty()) {
            String what = "exited without opening the session for which " + Ranks.list(joining) + " waited";
            fail(seats[finished.nextSetBit(0)].failure(what, 1));
        }
    }

    private void broadcast(Packet packet) {
        for (Caller caller : callers()) {
            caller.send(packet);
        }
    }
}
