package io.tandem.values.internal.exchange;

import io.tandem.Request;
import io.tandem.Span;
import io.tandem.values.internal.format.Format;
import io.tandem.values.internal.format.Parcel;
import io.tandem.values.internal.format.Refusal;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Collectives of values. Each encodes, lets the ranks agree to go on, moves letters, decodes, and lets them agree on the outcome.
 * A rank's letter to itself goes by the post too if it has large arrays, which are copied that way.
 */
public final class Collectives {
    private final Post post;
    private final Format format;
    private final int rank;
    private final int size;

    public Collectives(Post post, Format format) {
        this.post = post;
        this.format = format;
        rank = post.front.rank();
        size = post.front.size();
    }

    public @Nullable Object broadcast(@Nullable Object value, Type type, int root) {
        Call call = new Call(post.front, Call.Kind.BROADCAST, root);
        Letter letter = spread(call, rank == root ? seal(call, value) : call.regret(), root);
        Object result = rank == root ? value : open(call, letter, type, root);
        call.agree();
        return result;
    }

    public @Nullable Object scatter(@Nullable List<?> values, Type type, int root) {
        Call call = new Call(post.front, Call.Kind.SCATTER, root);
        List<Letter> letters = rank == root ? sealEach(call, values) : List.of();
        return exchange(call, letters, 0, type, root, 1).getFirst();
    }

    public List<@Nullable Object> gather(@Nullable Object value, Type type, int root) {
        Call call = new Call(post.front, Call.Kind.GATHER, root);
        return exchange(call, List.of(seal(call, value)), root, type, 0, rank == root ? size : 0);
    }

    public List<@Nullable Object> allgather(@Nullable Object value, Type type) {
        Call call = new Call(post.front, Call.Kind.ALLGATHER, 0);
        return exchange(call, Collections.nCopies(size, seal(call, value)), 0, type, 0, size);
    }

    public List<@Nullable Object> alltoall(List<?> values, Type type) {
        Call call = new Call(post.front, Call.Kind.ALLTOALL, 0);
        return exchange(call, sealEach(call, values), 0, type, 0, size);
    }

    public @Nullable Object reduce(
            @Nullable Object value, Type type, BinaryOperator<@Nullable Object> operator, int root) {
        Call call = new Call(post.front, Call.Kind.REDUCE, root);
        Object result = combine(call, value, type, operator);
        if (root != 0 && rank == 0) {
            Waits.finish(start(seal(call, result), root));
        } else if (root != 0 && rank == root) {
            result = open(call, receive(0), type, 0);
        }
        call.agree();
        return rank == root ? result : null;
    }

    public @Nullable Object allreduce(@Nullable Object value, Type type, BinaryOperator<@Nullable Object> operator) {
        Call call = new Call(post.front, Call.Kind.ALLREDUCE, 0);
        Object combined = combine(call, value, type, operator);
        // Rank 0 decodes the result too, so that its maps are in the order of everyone else's.
        Object result = open(call, spread(call, rank == 0 ? seal(call, combined) : call.regret(), 0), type, 0);
        call.agree();
        return result;
    }

    /** Sends letters to the ranks from {@code firstDestination} on, and takes one from each of a run of sources. */
    private List<@Nullable Object> exchange(
            Call call, List<Letter> letters, int firstDestination, Type type, int firstSource, int sources) {
        call.agree();
        List<Request> sends = new ArrayList<>();
        Letter own = null;
        // Each rank begins with itself, so that they do not all turn to one peer at once.
        for (int step = 0; step < letters.size(); step++) {
            int index = (rank + step) % letters.size();
            if (firstDestination + index == rank && !Letter.lends(letters.get(index))) {
                own = copyOf(letters.get(index));
            } else {
                sends.addAll(start(letters.get(index), firstDestination + index));
            }
        }
        @Nullable Object[] values = new Object[sources];
        for (int step = 0; step < sources; step++) {
            int index = Math.floorMod(rank - step, sources);
            int source = firstSource + index;
            values[index] = open(call, source == rank && own != null ? own : receive(source), type, source);
        }
        Waits.finish(sends);
        call.agree();
        List<@Nullable Object> inOrder = new ArrayList<>(sources);
        Collections.addAll(inOrder, values);
        return inOrder;
    }

    /** Combines runs of neighbouring ranks along a binomial tree, lower run first. The result is rank 0's. */
    private @Nullable Object combine(
            Call call, @Nullable Object value, Type type, BinaryOperator<@Nullable Object> operator) {
        Letter own = seal(call, value);
        call.agree();
        if (rank % 2 == 1) {
            Waits.finish(start(own, rank - 1));
            return null;
        }
        List<Request> toSelf = start(own, rank);
        Object run = open(call, receive(rank), type, rank);
        Waits.finish(toSelf);
        int reach = rank == 0 ? size : Math.min(Integer.lowestOneBit(rank), size - rank);
        for (int distance = 1; distance < reach; distance *= 2) {
            Object left = run;
            Object right = open(call, receive(rank + distance), type, rank + distance);
            run = call.attempt("in the operator", () -> operator.apply(left, right));
        }
        if (rank != 0) {
            Waits.finish(start(seal(call, run), rank - Integer.lowestOneBit(rank)));
        }
        return run;
    }

    /** Gives every rank the root's letter, by the runtime's own broadcasts. */
    private Letter spread(Call call, Letter letter, int root) {
        boolean mine = rank == root;
        Head.Slip own = Head.holds(letter) ? null : new Head.Slip(0, Parts.manifest(Letter.open(letter)), false);
        byte[] head = own == null ? Head.of(letter) : Head.of(own);
        int length = call.agree(mine ? head.length : 0);
        head = mine ? head : new byte[length];
        post.front.broadcast(Span.of(head), root);
        if (!Head.isSlip(head)) {
            return mine ? letter : Head.letter(head, length);
        }
        Head.Slip slip = own != null ? own : Head.slip(head);
        if (!slip.holdsManifest()) {
            post.front.broadcast(Span.of(slip.manifest()), root);
        }
        Parcel parcel = mine
                ? Letter.open(letter)
                : call.attempt("as it made room", () -> post.parts.allocate(slip.manifest()));
        call.agree();
        for (Object part : Parts.of(Objects.requireNonNull(parcel))) {
            post.front.broadcast(Span.ofArray(part), root);
        }
        return new Letter.Delivery(parcel);
    }

    /** A codec may keep or change the bytes that it decodes. */
    private static Letter copyOf(Letter letter) {
        List<byte[]> body = new ArrayList<>();
        for (byte[] piece : Letter.open(letter).body()) {
            body.add(piece.clone());
        }
        return new Letter.Delivery(new Parcel(body, List.of()));
    }

    private List<Request> start(Letter letter, int destination) {
        return post.start(letter, post.back, destination, Post.COLLECTIVE_TAG, false);
    }

    private Letter receive(int source) {
        byte[] head = new byte[Head.MOST_BYTES];
        return post.complete(head, Waits.finish(post.back.irecv(Span.of(head), source, Post.COLLECTIVE_TAG)));
    }

    private Letter seal(Call call, @Nullable Object value) {
        Parcel parcel = call.attempt("as it encoded a value", () -> format.encode(value));
        return parcel == null ? call.regret() : new Letter.Delivery(parcel);
    }

    private List<Letter> sealEach(Call call, @Nullable List<?> values) {
        List<Letter> letters = call.attempt("as it encoded its values", () -> {
            if (values == null || values.size() != size) {
                throw new Refusal("the list needs one for each of " + size + " ranks, but "
                        + (values == null ? "is null" : "has " + values.size()));
            }
            List<Letter> sealed = new ArrayList<>();
            for (Object value : values) {
                sealed.add(new Letter.Delivery(format.encode(value)));
            }
            return sealed;
        });
        return letters == null ? List.of() : letters;
    }

    private @Nullable Object open(Call call, Letter letter, Type type, int source) {
        if (letter instanceof Letter.Regret(String reason)) {
            call.fail(reason);
        }
        return call.attempt(
                "as it decoded a value from rank " + source, () -> format.decode(Letter.open(letter), type));
    }
}
