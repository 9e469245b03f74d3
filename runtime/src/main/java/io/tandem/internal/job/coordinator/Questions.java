package io.tandem.internal.job.coordinator;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Kind;
import java.net.ProtocolException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** The questions that the coordinator has put to the ranks, until all have answered or time is up. */
public final class Questions {
    private static final String END = "\0";

    private record Poll(
            Set<Caller> awaited,
            SortedMap<Integer, String> answers,
            Deadline deadline,
            CompletableFuture<SortedMap<Integer, String>> result) {}

    private final Map<Integer, Poll> polls = new HashMap<>();
    private int asked;

    /** Makes one text of the answers, for a rank that has asked. */
    static String asText(SortedMap<Integer, String> answers) {
        StringBuilder text = new StringBuilder();
        answers.forEach((rank, answer) -> text.append(rank + END + answer.replace(END, "") + END));
        return text.toString();
    }

    /** Undoes {@link #asText}. A packet cuts a very long text short, and the last answers are then missing. */
    public static SortedMap<Integer, String> answersIn(String text) {
        SortedMap<Integer, String> answers = new TreeMap<>();
        String[] fields = text.split(END, -1);
        for (int i = 0; i + 2 < fields.length; i += 2) {
            answers.put(Integer.valueOf(fields[i]), fields[i + 1]);
        }
        return answers;
    }

    void ask(
            String question,
            Collection<Caller> callers,
            Deadline deadline,
            CompletableFuture<SortedMap<Integer, String>> result) {
        polls.put(++asked, new Poll(new HashSet<>(callers), new TreeMap<>(), deadline, result));
        Packet packet = Packet.of(Kind.QUESTION).put(asked).put(question);
        for (Caller caller : callers) {
            caller.send(packet);
        }
    }

    void takeAnswer(Caller caller, Packet packet) throws ProtocolException {
        Poll poll = polls.get(packet.nextInt());
        if (poll != null && poll.awaited().remove(caller) && packet.nextBoolean()) {
            poll.answers().put(caller.rank, packet.nextText());
        }
    }

    void excuse(Caller caller) {
        for (Poll poll : polls.values()) {
            poll.awaited().remove(caller);
        }
    }

    /** Delivers the results that are due, and returns when the next one is. */
    Deadline deliver() {
        Deadline next = Deadline.never();
        for (Iterator<Poll> open = polls.values().iterator(); open.hasNext(); ) {
            Poll poll = open.next();
            if (poll.awaited().isEmpty() || poll.deadline().hasPassed()) {
                open.remove();
                poll.result().complete(poll.answers());
            } else {
                next = next.orSooner(poll.deadline());
            }
        }
        return next;
    }
}
