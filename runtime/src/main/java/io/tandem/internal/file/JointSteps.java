package io.tandem.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.TandemException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Runs the steps of a collective call that may fail on some ranks, and makes every rank throw the first one's failure. */
public final class JointSteps {
    /** Ends the message of a file that only some ranks can open. */
    public static final String NOT_SHARED = ". The file must be visible on every host, under the same path.";

    /** Work on a file. */
    @FunctionalInterface
    public interface Step {
        void run() throws IOException;
    }

    private final Communicator ranks;
    private final Path path;
    private @Nullable Exception failure;

    public JointSteps(Communicator ranks, Path path) {
        this.ranks = ranks;
        this.path = path;
    }

    /** Runs a step on this rank, unless an earlier one has failed, and keeps its failure for {@link #settle}. */
    public JointSteps attempt(Step step) {
        try {
            if (failure == null) {
                step.run();
            }
        } catch (IOException | RuntimeException e) {
            failure = e;
        }
        return this;
    }

    /** Runs a step on rank 0 alone, and settles. */
    void onFirstRank(Step step) {
        if (ranks.rank() == 0) {
            attempt(step);
        }
        settle(0, null);
    }

    /** Throws on every rank if a step has failed on any. Collective. */
    public void settle() {
        settle(0, "");
    }

    /** As {@link #settle()}, with advice for when other ranks have succeeded. */
    public void settle(String advice) {
        settle(0, advice);
    }

    /** As {@link #settle()}, and returns the least of the ranks' values. */
    public long least(long value) {
        return settle(value, "");
    }

    /** As {@link #settle()}, and also refuses a text that differs between the ranks. */
    public void requireAlike(String what, String own) {
        settle();
        String first = textOf(0, own);
        attempt(() -> {
            if (!own.equals(first)) {
                throw new IllegalArgumentException("%s is %s, but on rank 0 it is %s".formatted(what, own, first));
            }
        });
        settle();
    }

    /** Settles, and refuses ranks that mean different files. Only the names count, since folders can be spelled in many ways. */
    public void requireOneName() {
        requireAlike("the file's name", String.valueOf(path.getFileName()));
    }

    /** Returns the root's text on every rank. */
    public String textOf(int root, String own) {
        byte[] bytes = own.getBytes(UTF_8);
        int[] length = {bytes.length};
        ranks.broadcast(Span.of(length), root);
        bytes = ranks.rank() == root ? bytes : new byte[length[0]];
        ranks.broadcast(Span.of(bytes), root);
        return new String(bytes, UTF_8);
    }

    /** Without advice, the message does not name the rank. */
    private long settle(long value, @Nullable String advice) {
        Exception own = failure;
        failure = null;
        if (own instanceof TandemException e && e.reason() == TandemException.Reason.JOB_FAILED) {
            throw e;
        }
        long nobody = ranks.size();
        long[] least = {value, own == null ? nobody : ranks.rank(), own == null ? 0 : 1};
        ranks.allreduce(Span.of(least), Reduction.MIN);
        if (least[1] == nobody) {
            return least[0];
        }
        String report = "";
        if (own != null) {
            String place = " (rank %d on %s)"
                    .formatted(ranks.session().rank(), ranks.session().host());
            boolean othersSucceeded = least[2] == 0;
            report = Trouble.of(own) + " " + Trouble.describe(own)
                    + (othersSucceeded && advice != null ? place + advice : "");
        }
        String[] parts = textOf((int) least[1], report).split(" ", 2);
        throw Trouble.valueOf(parts[0]).exception(path, parts[1], own);
    }
}
