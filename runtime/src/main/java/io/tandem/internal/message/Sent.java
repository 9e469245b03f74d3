package io.tandem.internal.message;

import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Operation;
import org.jspecify.annotations.Nullable;

/** The request of a send that was done when its call returned. The engine never sees it. */
final class Sent extends Operation {
    Sent(Engine engine) {
        super(engine);
        skip();
    }

    @Override
    protected void begin() {
        finish();
    }

    @Override
    protected @Nullable String kind() {
        return null;
    }

    @Override
    public String toString() {
        return "isend";
    }
}
