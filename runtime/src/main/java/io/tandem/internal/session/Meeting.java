package io.tandem.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.Communicator;
import io.tandem.Group;
import io.tandem.Intercommunicator;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.job.link.Directory;
import io.tandem.internal.job.wire.Card;
import io.tandem.internal.message.Context;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an intercommunicator of two groups. In each of three rounds the leaders gather a slot from their ranks, swap them,
 * and broadcast all. The first round says who the ranks are, the second where they listen, and the third that they are linked.
 *
 * <p>A rank that meets trouble still takes part in every round, and says so in its slot, so that nobody waits for it in
 * vain. A death in the last round may spare some ranks, so the others revoke the result.
 */
@SuppressWarnings("EnumOrdinal") // The handshake has checked that both sides run one version.
final class Meeting {
    /** A mark, the ids of two contexts and a card; or else a reason and a text. */
    private static final int SLOT_BYTES = 3 * Integer.BYTES + Card.MOST_BYTES;

    private static final int NO_TROUBLE = -1;

    /** Which of the two groups comes first. */
    enum Side {
        FIRST,
        SECOND,
        EITHER
    }

    /** Runs at the leader only. */
    interface Approach {
        Bridge open() throws IOException;
    }

    private interface Step {
        void run() throws IOException;
    }

    private final Communicators maker;
    private final Directory directory;
    private final Communicator own;
    private final int leader;
    private final List<Context> contexts;
    private Card card;
    private @Nullable Bridge bridge;
    private @Nullable TandemException trouble;
    private @Nullable RankIntercommunicator result;
    private List<Card> cards = List.of();

    private Meeting(Communicators maker, Communicator own, int leader) {
        this.maker = maker;
        this.directory = maker.job().directory();
        this.own = own;
        this.leader = leader;
        this.contexts = RankIntercommunicator.openContexts(maker.office());
        this.card = directory.cardOf(maker.job().rank()).at(List.of());
    }

    static Intercommunicator hold(
            Communicators maker, RankCommunicator own, int leader, String call, Side side, Approach approach) {
        own.context().requireUsable(call);
        own.context().requireMember(leader, call, "root");
        Meeting meeting = new Meeting(maker, own, leader);
        if (own.rank() == leader) {
            meeting.attempt(() -> meeting.bridge = approach.open());
        }
        try (Bridge _ = meeting.bridge) {
            meeting.round(slots -> meeting.introduce(slots, side));
            meeting.unlessTroubled(meeting::listen);
            meeting.round(meeting::link);
            meeting.round(_ -> {});
        }
        return meeting.conclude(call);
    }

    /** Takes all slots, of which this rank's group has the first. */
    private void introduce(List<ByteBuffer> slots, Side side) throws IOException {
        List<ByteBuffer> ordered = new ArrayList<>(slots);
        boolean first = side == Side.EITHER
                ? cardIn(slots.getFirst())
                                .identity()
                                .compareTo(cardIn(slots.get(own.size())).identity())
                        < 0
                : side == Side.FIRST;
        Collections.rotate(ordered, first ? 0 : -own.size());
        int[] members = enter(ordered);
        if (Arrays.stream(members).distinct().count() < members.length) {
            throw new IOException("the two groups have a rank in common");
        }
        int[] ids = ordered.stream()
                .flatMapToInt(slot -> IntStream.of(slot.getInt(Integer.BYTES), slot.getInt(2 * Integer.BYTES)))
                .toArray();
        result = RankIntercommunicator.of(
                maker, contexts, Group.of(members), first ? own.size() : members.length - own.size(), ids);
    }

    private void listen() throws IOException {
        if (spansJobs()) {
            boolean otherHosts = cards.stream().anyMatch(other -> other.hostKey() != card.hostKey());
            card = card.at(maker.otherJobs().links().invite(otherHosts, 2 * cards.size()));
        }
    }

    private void link(List<ByteBuffer> slots) throws IOException {
        int[] members = enter(slots);
        if (spansJobs() && maker.otherJobs().links().linksAllOf(members.length)) {
            maker.office().engine().peers().link(members, true);
        }
    }

    private Intercommunicator conclude(String call) {
        if (trouble == null) {
            return Objects.requireNonNull(result);
        }
        RankIntercommunicator made = result;
        if (made != null) {
            made.revoke();
            made.close();
        }
        contexts.forEach(maker.office()::closeContext);
        throw new TandemException(
                trouble.reason(),
                "rank " + own.rank() + ": " + call + " failed: " + trouble.getMessage(),
                trouble.getCause());
    }

    private boolean spansJobs() {
        return cards.stream()
                .anyMatch(other -> other.identity().job() != card.identity().job());
    }

    private int[] enter(List<ByteBuffer> slots) throws IOException {
        cards = new ArrayList<>();
        for (ByteBuffer slot : slots) {
            cards.add(cardIn(slot));
        }
        return cards.stream().mapToInt(directory::enter).toArray();
    }

    private static Card cardIn(ByteBuffer slot) throws IOException {
        return Card.decode(slot.duplicate().position(3 * Integer.BYTES));
    }

    private interface Reader {
        void read(List<ByteBuffer> slots) throws IOException;
    }

    private void round(Reader reader) {
        byte[] gathered = new byte[own.rank() == leader ? SLOT_BYTES * own.size() : 0];
        attempt(() -> own.gather(Span.of(slot()), Span.of(gathered), leader));
        byte[] news = own.rank() == leader ? swap(gathered) : new byte[0];
        int[] length = {news.length};
        attempt(() -> own.broadcast(Span.of(length), leader));
        byte[] all = Arrays.copyOf(news, length[0]);
        attempt(() -> own.broadcast(Span.of(all), leader));
        unlessTroubled(() -> reader.read(slotsOf(all)));
    }

    /** For the leader: returns the slots of both groups, or the one that tells of trouble. */
    private byte[] swap(byte[] gathered) {
        unlessTroubled(() -> slotsOf(gathered));
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.writeBytes(trouble == null ? gathered : slot());
        Bridge open = bridge;
        if (open != null) {
            attempt(() -> all.writeBytes(open.swap(all.toByteArray())));
        }
        return trouble == null ? all.toByteArray() : slot();
    }

    private byte[] slot() {
        ByteBuffer slot = ByteBuffer.allocate(SLOT_BYTES);
        if (trouble == null) {
            slot.putInt(NO_TROUBLE)
                    .putInt(contexts.getFirst().ownId())
                    .putInt(contexts.getLast().ownId())
                    .put(card.encode());
        } else {
            byte[] text = String.valueOf(trouble.getMessage()).getBytes(UTF_8);
            slot.putInt(trouble.reason().ordinal()).put(text, 0, Math.min(text.length, slot.remaining()));
        }
        return slot.array();
    }

    /** Throws the trouble that a slot tells of. Only the rank that had it has been interrupted, closed or failed. */
    private List<ByteBuffer> slotsOf(byte[] bytes) {
        List<ByteBuffer> slots = new ArrayList<>();
        for (int start = 0; start < bytes.length; start += SLOT_BYTES) {
            ByteBuffer slot = ByteBuffer.wrap(bytes).slice(start, SLOT_BYTES);
            int mark = slot.getInt(0);
            if (mark != NO_TROUBLE) {
                String text = new String(bytes, start + Integer.BYTES, SLOT_BYTES - Integer.BYTES, UTF_8).trim();
                throw new TandemException(
                        mark == Reason.PEER_FAILED.ordinal() ? Reason.PEER_FAILED : Reason.JOIN_FAILED,
                        slots.size() < own.size() ? text : "in the other group, " + text);
            }
            slots.add(slot);
        }
        return slots;
    }

    private void unlessTroubled(Step step) {
        if (trouble == null) {
            attempt(step);
        }
    }

    private void attempt(Step step) {
        try {
            step.run();
        } catch (TandemException e) {
            trouble = trouble != null ? trouble : e;
        } catch (IOException | RuntimeException e) {
            String text = e instanceof EOFException
                    ? "the other job has hung up"
                    : Objects.requireNonNullElse(e.getMessage(), e.toString());
            trouble = trouble != null ? trouble : new TandemException(Reason.JOIN_FAILED, text, e);
        }
    }
}
