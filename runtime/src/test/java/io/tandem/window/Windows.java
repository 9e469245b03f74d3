package io.tandem.window;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.SessionBuilder;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window;

/** Runs a body on both kinds of window. */
final class Windows {
    interface Body {
        void run(Communicator world, Window window) throws Exception;
    }

    private Windows() {}

    /** Each rank's part is zeroed longs: first an array of its own, and then memory from the pool. */
    static void onBothKinds(SessionBuilder builder, int ranks, int count, Body body) {
        builder.runLocal(ranks, session -> {
            Communicator world = session.world();
            run(world, world.createWindow(Span.of(new long[count])), body);
            run(world, world.allocateWindow(ElementType.LONG, count), body);
        });
    }

    static long[] valuesOf(Window window) {
        long[] values = new long[(int) window.memory().count()];
        window.memory().copyTo(Span.of(values));
        return values;
    }

    /** Reads one element, in an epoch that is open. */
    static long read(Window window, int rank, long offset) {
        long[] value = {0};
        window.get(Span.of(value), Target.at(rank, offset)).await();
        return value[0];
    }

    /** A rank that fails must not wait in close for the others. */
    private static void run(Communicator world, Window window, Body body) throws Exception {
        body.run(world, window);
        window.close();
    }
}
