package io.tandem.collectives.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.function.LongBinaryOperator;

/**
 * Runs all ranks' schedules in one thread, taking whatever may happen next in seeded random order. A send finishes only
 * together with its receive, and a step touches memory only as it finishes, so a schedule that lacks a dependency
 * gives a wrong result and one that counts on buffering gets stuck.
 */
final class Simulator {
    /** The next step is drawn from this many of the latest to become ready, so that a huge job stays in the cache. */
    private static final int CANDIDATES = 1024;

    private final List<Memory> memories;
    private final LongBinaryOperator operation;
    private final Random random;
    private final List<List<Node>> nodesByRank = new ArrayList<>();
    private final Queue<Node> startable = new ArrayDeque<>();
    private final List<Node> ready = new ArrayList<>();
    private final int[] sendsInFlight;
    private int mostSendsInFlight;

    private record Dependent(Node node, Dependent next) {}

    private static final class Node {
        final int rank;
        final Step step;
        Dependent dependents;
        int waitingFor;
        Node next;
        Node nextForPeer;
        Node partner;
        boolean started;
        boolean finished;

        Node(int rank, Step step) {
            this.rank = rank;
            this.step = step;
        }
    }

    Simulator(List<Schedule> schedules, List<Memory> memories, LongBinaryOperator operation, long seed) {
        this.memories = memories;
        this.operation = operation;
        this.random = new Random(seed);
        int size = schedules.size();
        sendsInFlight = new int[size];
        Node[][] firstSends = new Node[size][size];
        Node[][] firstReceives = new Node[size][size];
        for (int rank = 0; rank < size; rank++) {
            nodesByRank.add(link(rank, schedules.get(rank), firstSends[rank], firstReceives[rank]));
        }
        for (int from = 0; from < size; from++) {
            for (int to = 0; to < size; to++) {
                match(firstSends[from][to], firstReceives[to][from]);
            }
        }
    }

    /** Lets some ranks make their calls, and runs until nothing more can happen. */
    void arrive(List<Integer> ranks) {
        for (int rank : ranks) {
            nodesByRank.get(rank).forEach(this::release);
        }
        while (!ready.isEmpty() || !startable.isEmpty()) {
            // Starting all that can start leaves the most steps to finish in the wrong order.
            if (!startable.isEmpty()) {
                start(startable.remove());
                continue;
            }
            int last = ready.size() - 1;
            Collections.swap(ready, last - random.nextInt(Math.min(ready.size(), CANDIDATES)), last);
            perform(ready.removeLast());
        }
    }

    boolean hasFinished(int rank) {
        return nodesByRank.get(rank).stream().allMatch(node -> node.finished);
    }

    /** Returns whether a rank has only sends left, which a real link may finish without their receivers. */
    boolean hasReceivedAll(int rank) {
        return nodesByRank.get(rank).stream().allMatch(node -> node.finished || node.step instanceof Step.Send);
    }

    int mostSendsInFlight() {
        return mostSendsInFlight;
    }

    private static List<Node> link(int rank, Schedule schedule, Node[] firstSends, Node[] firstReceives) {
        List<Node> nodes = new ArrayList<>(schedule.entries().size());
        for (Schedule.Entry entry : schedule.entries()) {
            Node node = new Node(rank, entry.step());
            node.waitingFor = entry.after().size() + 1; // The one more is the rank's arrival.
            for (int index : entry.after()) {
                Node earlier = nodes.get(index);
                earlier.dependents = new Dependent(node, earlier.dependents);
            }
            if (!nodes.isEmpty()) {
                nodes.getLast().next = node;
                node.waitingFor++;
            }
            nodes.add(node);
        }
        for (Node node : nodes.reversed()) {
            switch (node.step) {
                case Step.Send send -> prepend(node, firstSends, send.peer());
                case Step.Receive receive -> prepend(node, firstReceives, receive.peer());
                case Step.ReceiveReduce receive -> prepend(node, firstReceives, receive.peer());
                case Step.Copy _, Step.Reduce _ -> {}
            }
        }
        return nodes;
    }

    private static void prepend(Node node, Node[] firstByPeer, int peer) {
        check(peer != node.rank, "a message to itself", node);
        node.nextForPeer = firstByPeer[peer];

        firstByPeer[peer] = node;
    }

    private static void match(Node send, Node receive) {
        for (; send != null && receive != null; send = send.nextForPeer, receive = receive.nextForPeer) {
            send.partner = receive;
            receive.partner = send;
        }
        check(send == null, "a send that nobody receives", send);
        check(receive == null, "a receive that nobody sends to", receive);
    }

    private void release(Node node) {
        if (--node.waitingFor == 0) {
            startable.add(node);
        }
    }

    private void start(Node node) {
        node.started = true;
        if (node.next != null) {
            release(node.next);
        }
        if (node.step instanceof Step.Send) {
            mostSendsInFlight = Math.max(mostSendsInFlight, ++sendsInFlight[node.rank]);
        }
        if (node.partner == null) {
            ready.add(node);
        } else if (node.partner.started) {
            ready.add(node.step instanceof Step.Send ? node.partner : node);
        }
    }

    private void perform(Node node) {
        Memory memory = memories.get(node.rank);
        switch (node.step) {
            case Step.Copy copy -> {
                check(!overlap(copy.from(), copy.into()), "a copy onto itself", node);
                memory.write(copy.into(), memory.read(copy.from()));
            }
            case Step.Reduce reduce -> {
                checkAliasing(reduce.left(), reduce.result(), node);
                checkAliasing(reduce.right(), reduce.result(), node);
                memory.write(reduce.result(), combine(memory.read(reduce.left()), memory.read(reduce.right()), node));
            }
            case Step.Receive receive -> memory.write(receive.into(), take(node.partner));
            case Step.ReceiveReduce receive -> {
                checkAliasing(receive.operand(), receive.result(), node);
                long[] message = take(node.partner);
                long[] operand = memory.read(receive.operand());
                memory.write(
                        receive.result(),
                        receive.peerIsLeft() ? combine(message, operand, node) : combine(operand, message, node));
            }
            case Step.Send _ -> throw new AssertionError("a send is performed by its receive");
        }
        finish(node);
    }

    private long[] take(Node send) {
        sendsInFlight[send.rank]--;
        finish(send);
        return memories.get(send.rank).read(((Step.Send) send.step).from());
    }

    private void finish(Node node) {
        node.finished = true;
        for (Dependent dependent = node.dependents; dependent != null; dependent = dependent.next()) {
            release(dependent.node());
        }
    }

    private long[] combine(long[] left, long[] right, Node node) {
        check(left.length == right.length, "operands of different lengths", node);
        long[] result = new long[left.length];
        Arrays.setAll(result, i -> operation.applyAsLong(left[i], right[i]));
        return result;
    }

    private static void checkAliasing(Region operand, Region result, Node node) {
        check(operand.equals(result) || !overlap(operand, result), "a result that partly covers an operand", node);
    }

    private static boolean overlap(Region a, Region b) {
        return a.buffer() == b.buffer()
                && a.block() == b.block()
                && Math.max(a.offset(), b.offset()) < Math.min(a.offset() + a.length(), b.offset() + b.length());
    }

    private static void check(boolean holds, String fault, Node node) {
        if (!holds) {
            throw new AssertionError("rank " + node.rank + " has " + fault + ": " + node.step);
        }
    }
}
