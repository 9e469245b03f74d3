package io.tandem;

/**
 * What a shuffle delivered.
 *
 * @param values the blocks of all ranks, end to end in rank order
 * @param blocks the same memory, divided by sender
 * @param <A> the type of the array
 */
public record Shuffled<A>(A values, Blocks blocks) {}
