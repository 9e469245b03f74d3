package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

/**
 * A broadcast or a reduction between the two groups that {@link Call#boundary} divides. Each group combines its vectors, or
 * spreads the other's, along a binomial tree, and only its first rank talks to the other group.
 *
 * <p>Cost: at most (2⌈log p⌉ + 1)(α + nβ) + ⌈log p⌉ nγ.
 */
final class AcrossGroups implements Algorithm {
    @Override
    public String name() {
        return "across-groups";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        int otherFirst = call.groupStart() == 0 ? call.boundary : 0;
        boolean rooted = call.kind == Kind.BROADCAST || call.kind == Kind.REDUCE;
        if (!rooted) {
            combine(call, steps, otherFirst);
            if (call.kind == Kind.ALLREDUCE) {
                spread(call, steps, otherFirst);
            } else {
                deal(call, steps, otherFirst);
            }
        } else if (call.rank == call.root && call.kind == Kind.BROADCAST) {
            steps.send(otherFirst, RECEIVE, call.bytes);
        } else if (call.rank == call.root) {
            steps.receive(otherFirst, RECEIVE, call.bytes);
        } else if (call.root >= 0 && call.kind == Kind.BROADCAST) {
            spread(call, steps, call.root);
        } else if (call.root >= 0) {
            combine(call, steps, call.root);
        }
    }

    private static void combine(Call call, Steps steps, int destination) {
        Tree tree = call.treeOfGroup();
        int first = call.groupStart();
        long current = SEND;
        long work = tree.children == 0 ? SEND : steps.scratch(call.bytes);
        for (int i = tree.children - 1; i >= 0; i--) {
            steps.receiveReduce(first + tree.child[i], current, work, call.bytes, false);
            steps.await();
            current = work;
        }
        steps.send(call.rank == first ? destination : first + tree.parent, current, call.bytes);
    }

    private static void spread(Call call, Steps steps, int source) {
        Tree tree = call.treeOfGroup();
        int first = call.groupStart();
        steps.receive(call.rank == first ? source : first + tree.parent, RECEIVE, call.bytes);
        steps.await();
        for (int i = 0; i < tree.children; i++) {
            steps.send(first + tree.child[i], RECEIVE, call.bytes);
        }
    }

    private static void deal(Call call, Steps steps, int source) {
        int first = call.groupStart();
        long offset = call.receiveBlocks.applyAsLong(call.rank - first);
        if (call.rank != first) {
            steps.receive(first, RECEIVE, offset);
            return;
        }
        long whole = steps.scratch(call.bytes);
        steps.receive(source, whole, call.bytes);
        steps.await();
        steps.move(whole, RECEIVE, offset);
        for (int member = 1; member < call.groupSize(); member++) {
            long part = call.receiveBlocks.applyAsLong(member);
            steps.send(first + member, whole + offset, part);
            offset += part;
        }
    }
}
