package io.tandem.bench.internal;

/** A benchmark cannot run as asked. All ranks throw it together, so one of them can speak for all. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
        super(message);
    }
}
