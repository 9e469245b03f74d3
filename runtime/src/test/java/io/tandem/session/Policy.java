package io.tandem.session;

import io.tandem.ProgressPolicy;

/** The three built-in progress policies. */
public enum Policy {
    CALLER,
    ASYNC,
    DEDICATED;

    public ProgressPolicy create() {
        return switch (this) {
            case CALLER -> ProgressPolicy.caller();
            case ASYNC -> ProgressPolicy.async();
            case DEDICATED -> ProgressPolicy.dedicated();
        };
    }
}
