package io.tandem.internal.engine;

import org.jspecify.annotations.Nullable;

/** A short piece of work that a caller has the engine's owner do, and waits for. */
public final class Errand extends Operation {
    private final Runnable work;

    private Errand(Engine engine, Runnable work) {
        super(engine);
        this.work = work;
    }

    /** Returns when {@code work} has run, or at once if the engine takes no more operations. */
    public static void run(Engine engine, Runnable work) {
        start(engine, work).awaitQuietly();
    }

    /** Has {@code work} run before anything that this thread starts later. */
    public static Errand start(Engine engine, Runnable work) {
        Errand errand = new Errand(engine, work);
        errand.start();
        return errand;
    }

    @Override
    protected void begin() {
        engine.pending().remove(this);
        try {
            work.run();
        } finally {
            finish();
        }
    }

    @Override
    protected @Nullable String kind() {
        return null;
    }

    @Override
    public String toString() {
        return "an errand";
    }
}
