package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;
import static io.tandem.collectives.internal.Pipeline.NOBODY;

/**
 * The vector flows in segments along a chain of all the ranks, and each adds its own. A scan's chain is in rank order. That
 * of a reduce ends at the root, wherever that is, so its operation must be commutative.
 *
 * <p>Cost, for s segments: (s + p - 2)(α + n(β + γ) / s), which tends to n(β + γ).
 */
final class PipelinedReduction implements Algorithm {
    @Override
    public String name() {
        return "pipelined";
    }

    @Override
    public boolean serves(Call call) {
        return call.kind != Kind.REDUCE || call.commutative;
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        int last = call.kind == Kind.REDUCE ? call.root : call.size - 1;
        boolean isFirst = call.behind(1) == last;
        boolean isLast = call.rank == last;
        boolean exclusive = call.kind == Kind.EXSCAN;
        long input = call.kind == Kind.REDUCE && !isLast ? SEND : call.input();
        long passed = isFirst ? input : isLast || call.kind == Kind.SCAN ? RECEIVE : steps.scratch(call.bytes);
        if (exclusive && call.inPlace && !isFirst) {
            steps.move(input, passed, call.bytes);
            input = passed;
        }
        int source = isFirst ? NOBODY : call.behind(1);
        Pipeline.flow(call, steps, source, input, passed, isLast ? NOBODY : call.ahead(1), NOBODY, NOBODY);
        if (isFirst && (call.kind == Kind.SCAN || (isLast && !exclusive))) {
            steps.move(input, RECEIVE, call.bytes);
        }
    }
}
