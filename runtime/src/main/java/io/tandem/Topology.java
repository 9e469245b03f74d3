package io.tandem;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A communicator whose ranks have neighbours. The first argument of an exchange chooses its form: {@link #communicator()}
 * runs it, and that communicator's {@code start()} or {@code plan()} starts or plans it.
 */
public sealed interface Topology extends AutoCloseable permits Grid, Graph {
    /** Returns the communicator of its ranks. */
    Communicator communicator();

    /** Returns the number of blocks that this rank receives in an exchange. */
    int inDegree();

    /** Returns the number of blocks that this rank sends in an exchange. */
    int outDegree();

    /** Collective: sends and receives a block for each neighbour. The blocks may differ in size and layout. */
    <R extends @Nullable Object> R neighborAlltoall(Collectives<R> form, Blocks send, Blocks receive);

    /** Collective: a {@link #neighborAlltoall} that sends the same data to every neighbour. */
    default <R extends @Nullable Object> R neighborAllgather(Collectives<R> form, Span send, Blocks receive) {
        Span[] outgoing = new Span[outDegree()];
        Arrays.fill(outgoing, send);
        return neighborAlltoall(form, Blocks.of(outgoing), receive);
    }

    /** Closes the communicator. */
    @Override
    default void close() {
        communicator().close();
    }
}
