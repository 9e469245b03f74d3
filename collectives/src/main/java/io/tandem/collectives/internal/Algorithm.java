package io.tandem.collectives.internal;

/**
 * One way to carry out a collective. In the cost formulas p is the number of ranks, n is {@link Call#bytes}, α is the
 * latency of a message, β the time to move a byte and γ the time to reduce one.
 */
public interface Algorithm {
    /** Returns the name by which users force it. */
    String name();

    /** Returns whether it can give this call's result. The answer must be the same on every rank. */
    default boolean serves(Call call) {
        return true;
    }

    /** Gives one rank's steps. It runs anew for every call, so it allocates nothing. */
    void addSteps(Call call, Steps steps);
}
