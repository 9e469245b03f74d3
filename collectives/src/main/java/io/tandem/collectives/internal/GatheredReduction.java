package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

/**
 * Every rank gathers all the vectors and combines them itself. Hosts whose ranks interleave can combine nothing beforehand
 * if rank order matters, so this is their way to cross the network seldom.
 *
 * <p>Cost, for h hosts: ⌈log h⌉ α + pn(β + γ).
 */
final class GatheredReduction implements Algorithm {
    @Override
    public String name() {
        return "gathered";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        boolean wantsNothing = call.kind == Kind.REDUCE && call.rank != call.root;
        long all = steps.scratch(call.size * call.bytes);
        ThroughLeaders.allgather(call, call.tiersOfHosts(), steps, wantsNothing ? SEND : call.input(), all);
        int end = call.kind == Kind.SCAN ? call.rank + 1 : call.kind == Kind.EXSCAN ? call.rank : call.size;
        if (wantsNothing || end == 0) {
            return;
        }
        for (int rank = 1; rank < end; rank++) {
            steps.reduce(all, all + call.hosts.positionOf(rank) * call.bytes, all, call.bytes);
        }
        if (call.kind == Kind.REDUCE_SCATTER) {
            call.keepOwnPart(steps, all);
        } else {
            steps.move(all, RECEIVE, call.bytes);
        }
    }
}
