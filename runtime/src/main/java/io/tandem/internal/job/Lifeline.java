package io.tandem.internal.job;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.coordinator.Registry;
import io.tandem.internal.job.environment.Grace;
import io.tandem.internal.job.environment.Threads;
import io.tandem.internal.job.link.JoinSettings;
import io.tandem.internal.job.wire.Connection;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.job.wire.Roster;
import io.tandem.internal.job.wire.Sockets;
import java.io.IOException;
import java.nio.channels.Selector;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A rank's connection to the coordinator, and the daemon thread that listens on it. It belongs to one session, or to a
 * {@code Tie}, which lends it to every session of the JVM.
 */
public final class Lifeline extends Thread {
    /** How long a rank that has reported trouble waits for the coordinator's account of it. */
    static final int VERDICT_MS = 4_000;

    /** As long as Linux lets a thread's name be. */
    static final String NAME = "tandem-lifeline";

    private final JoinSettings settings;
    private final Selector selector;
    private final Dialler.Welcome welcome;
    private final Connection connection;
    private final @Nullable Consumer<String> onJobEnd;
    private final Set<Member> members = new LinkedHashSet<>();
    private final Map<Integer, CompletableFuture<String>> requests = new HashMap<>();
    private int lastRequest;
    private @Nullable Roster roster;
    private @Nullable String failure;
    private @Nullable String suspicion;
    private Deadline verdictDue = Deadline.never();
    private boolean hostHasLeft;
    private boolean ended;

    private Lifeline(
            JoinSettings settings, Selector selector, Dialler.Welcome welcome, @Nullable Consumer<String> onJobEnd) {
        super(NAME);
        setDaemon(true);
        this.settings = settings;
        this.selector = selector;
        this.welcome = welcome;
        this.onJobEnd = onJobEnd;
        connection = welcome.connection();
    }

    /** With {@code onJobEnd}, the lifeline is a tie's. */
    static Lifeline connect(JoinSettings settings, Deadline deadline, @Nullable Consumer<String> onJobEnd)
            throws IOException, JoinException {
        Selector selector = Selector.open();
        try {
            Lifeline lifeline = new Lifeline(settings, selector, Dialler.reach(settings, selector, deadline), onJobEnd);
            lifeline.start();
            return lifeline;
        } catch (JoinException e) {
            selector.close();
            throw e;
        }
    }

    /** Looks among the JVM's threads for a tie's lifeline, so that no static field has to hold it. */
    static @Nullable Lifeline tiedFor(JoinSettings settings) {
        for (Thread thread : Threads.all()) {
            if (thread instanceof Lifeline lifeline && lifeline.isTied() && lifeline.settings.isSameRank(settings)) {
                return lifeline;
            }
        }
        return null;
    }

    boolean isTied() {
        return onJobEnd != null;
    }

    Dialler.Welcome welcome() {
        return welcome;
    }

    public void send(Packet packet) {
        connection.send(packet);
    }

    public void flush() {
        connection.flush(Deadline.inMs(Sockets.CONNECT_SECONDS * 1000L));
    }

    /** From now on the member hears of the roster, of questions and of failure. */
    void attach(Member member) {
        String past;
        synchronized (members) {
            members.add(member);
            past = failure;
        }
        if (past != null) {
            member.fail(past);
        }
    }

    void detach(Member member) {
        synchronized (members) {
            members.remove(member);
        }
        if (!isTied()) {
            close();
        }
    }

    /** Reports trouble. If the coordinator does not announce a failure in time, {@code fallback} is the cause. */
    void report(Packet trouble, String fallback) {
        boolean nobodyToAsk;
        synchronized (members) {
            nobodyToAsk = ended;
            if (suspicion == null) {
                suspicion = fallback;
                verdictDue = Deadline.inMs(VERDICT_MS);
            }
        }
        if (nobodyToAsk) {
            fail(fallback);
        } else {
            send(trouble);
            selector.wakeup();
        }
    }

    public void reportFault(Kind kind, String what, int exitCode, boolean followOn) {
        report(Packet.of(kind).put(exitCode).put(followOn).put(what), settings.who() + " " + what);
    }

    /** Asks the coordinator for something. If that fails, so does the future, with an {@link IOException}. */
    CompletableFuture<String> request(Kind kind, Consumer<Packet> fields) {
        CompletableFuture<String> reply = new CompletableFuture<>();
        synchronized (members) {
            requests.put(++lastRequest, reply);
            Packet packet = Packet.of(kind).put(lastRequest);
            fields.accept(packet);
            send(packet);
            if (ended) {
                markEnded();
            }
        }
        return reply;
    }

    /** Waits until the coordinator in this JVM has freed its port and, if it may go before the others, warned them. */
    void awaitHostLeft() {
        Deadline deadline = Deadline.inMs(VERDICT_MS);
        synchronized (members) {
            while (!hostHasLeft && !ended && deadline.waitOn(members)) {}
        }
    }

    public void close() {
        flush();
        markEnded();
        selector.wakeup();
        Threads.awaitEnd(this);
    }

    @Override
    public void run() {
        try {
            listen();
        } catch (IOException e) {
            if (!mayEnd()) {
                fail(describeEnd(e));
            }
        } catch (RuntimeException | Error e) {
            fail(settings.who() + " lost its lifeline: " + e);
        } finally {
            connection.close();
            Sockets.close(selector);
            String unjudged = markEnded();
            if (unjudged != null) {
                fail(unjudged);
            }
        }
    }

    private void listen() throws IOException {
        while (true) {
            for (Packet packet = connection.receive(); packet != null; packet = connection.receive()) {
                receive(packet);
            }
            Deadline due;
            String fallback;
            synchronized (members) {
                if (ended) {
                    return;
                }
                due = failure == null ? verdictDue : Deadline.never();
                fallback = suspicion;
            }
            if (fallback != null && due.hasPassed()) {
                fail(fallback);
            }
            interrupted(); // A program that interrupts all its threads must not make this one spin.
            selector.select(due.remainingMs());
            selector.selectedKeys().clear();
        }
    }

    private void receive(Packet packet) throws IOException {
        switch ((Kind) packet.kind()) {
            case ROSTER -> introduce(Roster.read(packet, settings.size()));
            case FAILED, REFUSED -> fail(packet.nextText());
            case QUESTION -> answer(packet.nextInt(), packet.nextText());
            case DEAD -> {
                int rank = packet.nextIntBelow(settings.size());
                currentMembers().forEach(member -> member.hearOfDeath(rank));
            }
            case REPLY -> takeReply(packet.nextInt(), packet.nextBoolean(), packet.nextText());
            case HOST_LEFT -> {
                synchronized (members) {
                    hostHasLeft = true;
                    members.notifyAll();
                }
            }
            default -> throw packet.unexpected();
        }
    }

    private void introduce(Roster introduced) {
        roster = introduced;
        for (Member member : currentMembers()) {
            member.introduce(introduced);
        }
    }

    private void answer(int number, String question) {
        StringJoiner answers = new StringJoiner("\n");
        boolean answered = false;
        for (Member member : currentMembers()) {
            String answer = member.answer(question);
            if (answer != null) {
                answers.add(answer);
                answered = true;
            }
        }
        send(Packet.of(Kind.ANSWER).put(number).put(answered).put(answers.toString()));
    }

    private void takeReply(int request, boolean succeeded, String text) {
        synchronized (members) {
            CompletableFuture<String> reply = requests.remove(request);
            if (reply != null && succeeded) {
                reply.complete(text);
            } else if (reply != null) {
                reply.completeExceptionally(new IOException(text));
            }
        }
    }

    /** A job that survives goes on without rank 0, but not without its launcher. */
    private boolean mayEnd() {
        synchronized (members) {
            return ended || hostHasLeft || (settings.survives() && !settings.launched() && roster != null);
        }
    }

    private String describeEnd(IOException e) {
        String coordinatorName = settings.launched()
                ? "the launcher at " + settings.coordinator()
                : roster != null ? roster.name(0) : "rank 0 at " + settings.coordinator();
        if (!Sockets.wasHungUp(e)) {
            return settings.who() + " lost contact with " + coordinatorName + ": " + Sockets.reason(e);
        }
        if (settings.launched()) {
            return coordinatorName + " has ended";
        }
        // Across hosts, nobody hears that rank 0 has closed.
        boolean mayHaveClosed = roster != null && roster.spansHosts();
        return coordinatorName + " " + Registry.VANISHED
                + (mayHaveClosed ? "; or it had closed, and was killed while it waited for the other ranks" : "");
    }

    private void fail(String message) {
        synchronized (members) {
            if (failure != null) {
                return;
            }
            failure = message;
        }
        if (onJobEnd != null) {
            onJobEnd.accept(message);
        } else if (Grace.signal() != 0) {
            // A peer whose hooks were quicker has gone, and this rank's may still need what it and the others sent.
            CompletableFuture.delayedExecutor(
                            Grace.of(System.getenv()).toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> failMembers(message));
            return;
        }
        failMembers(message);
    }

    private void failMembers(String message) {
        for (Member member : currentMembers()) {
            member.fail(message);
        }
    }

    /** Returns the trouble that this rank has reported, if any, on which no verdict can come now. */
    private @Nullable String markEnded() {
        synchronized (members) {
            ended = true;
            List.copyOf(requests.keySet())
                    .forEach(request -> takeReply(request, false, "the job's coordinator is gone"));
            members.notifyAll();
            return suspicion;
        }
    }

    private List<Member> currentMembers() {
        synchronized (members) {
            return List.copyOf(members);
        }
    }
}
