package io.tandem.cannon.internal.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.cannon.CannonException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs work that may fail on some ranks, and makes every rank throw the first one's {@link CannonException}. */
public final class Together {
    /** Work on a file. */
    @FunctionalInterface
    public interface FileTask {
        void run() throws IOException;
    }

    /** Work on a file that has a result. */
    @FunctionalInterface
    public interface FileQuery<T> {
        T get() throws IOException;
    }

    private Together() {}

    /** Returns this rank's result, if every rank has one. */
    public static <T> T onEveryRank(Communicator ranks, Supplier<T> work) {
        return agree(ranks, work, where -> " (" + where + ")");
    }

    public static void onEveryRank(Communicator ranks, Path file, FileTask task) {
        onEveryRank(ranks, () -> run(file, task));
    }

    /** As {@link #onEveryRank}, for a first look at a file, where a failure of only some ranks says it is not shared. */
    public static <T> T onSharedFile(Communicator ranks, Path file, FileQuery<T> query) {
        return agree(
                ranks,
                () -> naming(file, query),
                where -> " (" + where + "). Cannon's files must be visible on every host, under the same path.");
    }

    /** Runs the task on rank 0 alone. */
    public static void onFirstRank(Communicator ranks, Path file, FileTask task) {
        agree(ranks, () -> ranks.rank() != 0 || run(file, task), _ -> "");
    }

    /** Runs collective calls on Tandem's own files, which fail on every rank alike. */
    public static void onOutput(Runnable calls) {
        try {
            calls.run();
        } catch (TandemException e) {
            throw e.getCause() instanceof FileSystemException
                    ? new CannonException(String.valueOf(e.getMessage()), e)
                    : e;
        }
    }

    /** Returns the root's text on every rank. */
    public static String broadcast(Communicator ranks, String text, int root) {
        byte[] own = text.getBytes(UTF_8);
        int[] length = {own.length};
        ranks.broadcast(Span.of(length), root);
        byte[] bytes = ranks.rank() == root ? own : new byte[length[0]];
        ranks.broadcast(Span.of(bytes), root);
        return new String(bytes, UTF_8);
    }

    /** {@code ifOnlySome} gives the end of the message from a failed rank's place, for when other ranks succeeded. */
    private static <T> T agree(Communicator ranks, Supplier<T> work, UnaryOperator<String> ifOnlySome) {
        T result = null;
        CannonException failure = null;
        try {
            result = work.get();
        } catch (CannonException e) {
            failure = e;
        }
        int nobody = ranks.size();
        int[] first = failure == null ? new int[] {nobody, ranks.rank()} : new int[] {ranks.rank(), nobody};
        ranks.allreduce(Span.of(first), Reduction.MIN);
        int firstToFail = first[0];
        boolean someSucceeded = first[1] != nobody;
        if (firstToFail == nobody) {
            return Objects.requireNonNull(result);
        }
        String where =
                "rank " + ranks.session().rank() + " on " + ranks.session().host();
        String message = failure == null ? "" : failure.getMessage() + (someSucceeded ? ifOnlySome.apply(where) : "");
        throw new CannonException(broadcast(ranks, message, firstToFail), failure);
    }

    private static boolean run(Path file, FileTask task) {
        return naming(file, () -> {
            task.run();
            return true;
        });
    }

    private static <T> T naming(Path file, FileQuery<T> query) {
        try {
            return query.get();
        } catch (IOException e) {
            throw new CannonException(file + ": " + Objects.requireNonNullElse(reason(e), e.toString()), e);
        }
    }

    private static @Nullable String reason(IOException e) {
        return switch (e) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException other -> other.getReason();
            default -> e.getMessage();
        };
    }
}
