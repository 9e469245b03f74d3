package io.tandem.values.internal.format;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Why a value cannot be sent or built. It gathers the way to the culprit as it unwinds. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int STEPS_SHOWN = 6;

    private final ArrayDeque<String> path = new ArrayDeque<>();

    public Refusal(String reason) {
        this(reason, null);
    }

    Refusal(String reason, @Nullable Throwable cause) {
        super(reason, cause, false, false);
    }

    static Refusal unsendable(Class<?> type, String because) {
        return new Refusal(type.getTypeName() + " " + because);
    }

    static Refusal malformed() {
        return new Refusal("the message is malformed; do all ranks use the same codec?");
    }

    Refusal inside(String field) {
        if (path.size() <= STEPS_SHOWN) {
            path.addFirst(path.size() < STEPS_SHOWN ? field : "...");
        }
        return this;
    }

    @Override
    public String getMessage() {
        return (path.isEmpty() ? "" : "in " + String.join(" > ", path) + ", ") + super.getMessage();
    }
}
