package io.tandem.values.internal.exchange;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.values.ValueException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One collective call on one rank. Whatever can fail on this rank alone is only {@linkplain #attempt attempted}, and the rank
 * goes on with its messages. When the ranks next {@linkplain #agree agree}, they all throw.
 */
final class Call {
    enum Kind {
        BROADCAST,
        SCATTER,
        GATHER,
        REDUCE,
        ALLGATHER,
        ALLTOALL,
        ALLREDUCE
    }

    private final Communicator ranks;
    private final long signature;
    private @Nullable ValueException failure;

    @SuppressWarnings("EnumOrdinal") // All ranks run one version of Tandem.
    Call(Communicator ranks, Kind kind, int root) {
        this.ranks = ranks;
        signature = (long) kind.ordinal() << Integer.SIZE | Integer.toUnsignedLong(root);
        if (root < 0 || root >= ranks.size()) {
            failure = new ValueException(where() + ": the root must be from 0 to " + (ranks.size() - 1), null);
        }
    }

    /** Returns the step's result, or null if it or an earlier one failed. */
    <T> @Nullable T attempt(String doing, Callable<@Nullable T> step) {
        if (failure == null) {
            try {
                return step.call();
            } catch (Throwable e) {
                failure = Letter.failure(where() + " " + doing, e);
            }
        }
        return null;
    }

    /** Takes on a failure that has been put into words already. */
    void fail(String reason) {
        if (failure == null) {
            failure = new ValueException(reason, null);
        }
    }

    /** Returns the letter that passes on this rank's failure. */
    Letter regret() {
        return new Letter.Regret(failure == null ? "" : failure.getMessage());
    }

    void agree() {
        agree(0);
    }

    /** Throws on every rank if any has failed, or makes another call. Otherwise returns the largest offer. */
    int agree(int offer) {
        long[] largest = {failure == null ? 0 : ranks.size() - ranks.rank(), signature, -signature, offer};
        ranks.allreduce(Span.of(largest), Reduction.MAX);
        if (largest[0] > 0) {
            String reason = reasonOf(ranks.size() - (int) largest[0]);
            throw new ValueException(reason, failure == null ? null : failure.getCause());
        }
        if (largest[1] != -largest[2]) {
            throw new ValueException(
                    "the ranks disagree: some call " + describe(-largest[2]) + ", and others " + describe(largest[1]),
                    null);
        }
        return (int) largest[3];
    }

    private String reasonOf(int rank) {
        byte[] head = Head.of(regret());
        int[] length = {head.length};
        ranks.broadcast(Span.of(length), rank);
        head = rank == ranks.rank() ? head : new byte[length[0]];
        ranks.broadcast(Span.of(head), rank);
        return new String(head, 1, head.length - 1, StandardCharsets.UTF_8);
    }

    private String where() {
        return describe(signature) + " failed on rank " + ranks.rank();
    }

    @SuppressWarnings("EnumOrdinal")
    private static String describe(long signature) {
        Kind kind = Kind.values()[(int) (signature >> Integer.SIZE)];
        String name = kind.name().toLowerCase(Locale.ROOT);
        return name.startsWith("all") ? name : name + " with root " + (int) signature;
    }
}
