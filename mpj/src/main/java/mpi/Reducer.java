package mpi;

import org.jspecify.annotations.Nullable;

/** The reductions of one operation and datatype on one communicator. */
sealed interface Reducer permits BuiltInReducer, UserReducer {
    /** The result is null on ranks other than the root. */
    void reduce(Slice mine, @Nullable Slice result, int root);

    void allreduce(Slice mine, Slice result);

    void scan(Slice mine, Slice result);

    void reduceScatter(Slice mine, Slice result, int[] counts);
}
