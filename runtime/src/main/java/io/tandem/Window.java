package io.tandem;

/**
 * Memory that the ranks of a communicator read and write without its owner calling anything, with MPI's semantics.
 *
 * <p>An access needs an open epoch: after {@link #fence}, between {@link #start} and {@link #complete}, or under a
 * lock. It owns its buffers until the epoch ends, until a flush, or until its request is done, which means that it has
 * taken effect at the target. The request may be ignored: the call that ends the epoch reports any failure.
 *
 * <p>Accumulates, fetches and swaps are atomic for each element, and those of one origin take effect in order. Their
 * values must have the type that the target's part holds, unless that is bytes or mixed, and each must lie in one piece
 * there, except that a {@code SHORT_INT} may be padded as a C struct is. {@link #put} and {@link #get} need that type too,
 * but take bytes for any.
 *
 * <p>An access out of bounds throws {@link IndexOutOfBoundsException}. One outside an epoch or on a closed window, and
 * a synchronisation out of turn, throws {@link IllegalStateException}. The target checks the bounds of what it serves again.
 */
public interface Window extends AutoCloseable {
    /** Whether others may hold a lock at the same time. */
    enum Lock {
        SHARED,
        EXCLUSIVE
    }

    /** Returns this rank's own part. */
    Span memory();

    /** Returns the ranks that share the window. */
    Group group();

    /** Writes {@code data} at the target. */
    Request put(Span data, Target target);

    /** Fills {@code into} from the target. */
    Request get(Span into, Target target);

    /** Combines {@code data} into the target by a built-in reduction, which may be {@link Reduction#REPLACE}. */
    Request accumulate(Span data, Target target, Reduction reduction);

    /**
     * As {@link #accumulate}, and stores what the target held before in {@code previous}. With {@link Reduction#KEEP}
     * it is an atomic read, and {@code data} is ignored.
     */
    Request getAccumulate(Span data, Span previous, Target target, Reduction reduction);

    /** A {@link #getAccumulate} of one element. */
    Request fetchAndOp(Span value, Span previous, Target target, Reduction reduction);

    /** Replaces one element by {@code value} if its bits equal {@code expected}'s, and stores what it was before. */
    Request compareAndSwap(Span expected, Span value, Span previous, Target target);

    /** Collective: completes every rank's accesses and opens an epoch to all ranks. */
    void fence();

    /** Lets the origins access this rank's part, until {@link #await}. */
    void post(Group origins);

    /** Opens an epoch to the targets. Waits until each has posted. */
    void start(Group targets);

    /** Completes this rank's accesses and ends the epoch that {@link #start} opened. */
    void complete();

    /** Waits until every origin named in {@link #post} has completed. */
    void await();

    /** Returns whether {@link #await} would return at once, and if so ends the exposure as it does. */
    boolean test();

    /** Waits for the lock on one rank's part, and opens an epoch to it. */
    void lock(Lock lock, int rank);

    /** Completes the accesses to one rank and gives up its lock. */
    void unlock(int rank);

    /** Takes a shared lock on every rank's part. */
    void lockAll();

    /** Completes all accesses and gives up the locks that {@link #lockAll} took. */
    void unlockAll();

    /** Completes the accesses to one locked rank, here and there. */
    void flush(int rank);

    /** Completes the accesses to every locked rank. */
    void flushAll();

    /** Orders this thread's own reads and writes of {@link #memory()} with other ranks' completed accesses. */
    void sync();

    /** Collective: waits until no rank accesses the window, and frees it. */
    @Override
    void close();
}
