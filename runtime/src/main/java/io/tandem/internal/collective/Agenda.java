package io.tandem.internal.collective;

import io.tandem.collectives.internal.Addresses;
import io.tandem.collectives.internal.Steps;
import java.util.Arrays;
import java.util.List;

/** The steps of one call, in the order in which they start. Its tasks are filled in again for the next call. */
final class Agenda implements Steps {
    private final Execution execution;
    private final Scratch scratch;
    private Task[] tasks = {};
    private int count;
    private int started;

    /** While steps are noted: how many are transfers, and how many of those the next step must wait for. */
    private int transfers;

    private int awaited;
    private int awaitedLatest;

    /** While they run: how many tasks from the first on have all ended, and how many of those were transfers. */
    private int ended;

    private int transfersEnded;

    Agenda(Execution execution, Scratch scratch) {
        this.execution = execution;
        this.scratch = scratch;
    }

    void clear() {
        count = 0;
        started = 0;
        transfers = 0;
        awaited = 0;
        awaitedLatest = 0;
        ended = 0;
        transfersEnded = 0;
    }

    @Override
    public void send(int peer, long from, long length) {
        note(Task.Action.SEND, peer, from, 0, 0, length);
    }

    @Override
    public void receive(int peer, long into, long length) {
        note(Task.Action.RECEIVE, peer, 0, 0, into, length);
    }

    @Override
    public void receiveReduce(int peer, long operand, long result, long length, boolean peerIsLeft) {
        note(peerIsLeft ? Task.Action.RECEIVE_LEFT : Task.Action.RECEIVE_RIGHT, peer, operand, 0, result, length);
    }

    @Override
    public void reduce(long left, long right, long result, long length) {
        note(Task.Action.REDUCE, Task.NOBODY, left, right, result, length);
    }

    @Override
    public void copy(long from, long into, long length) {
        note(Task.Action.COPY, Task.NOBODY, from, 0, into, length);
    }

    @Override
    public void awaitAllBut(int latest) {
        awaited = Math.max(awaited, transfers - latest);
    }

    @Override
    public void awaitLatest(int latest) {
        awaitedLatest = Math.max(awaitedLatest, latest);
    }

    @Override
    public long scratch(long length) {
        return Addresses.block(Addresses.SCRATCH, scratch.reserve(length));
    }

    /** Passes over the steps that a sprint has done. */
    void skip(int steps, boolean nextIsLeaving) {
        started = steps;
        if (nextIsLeaving) {
            tasks[steps].leaving = true;
        }
    }

    boolean hasMore() {
        return started < count;
    }

    /** Returns whether there is another task, and it has nothing to wait for. */
    boolean nextMayStart() {
        if (started == count || (started > 0 && tasks[started - 1].holdsBackTheNext())) {
            return false;
        }
        for (int back = 1; back <= tasks[started].awaitedLatest; back++) {
            if (tasks[started - back].underWay) {
                return false;
            }
        }
        while (transfersEnded < tasks[started].awaited) {
            Task oldest = tasks[ended];
            if (oldest.underWay) {
                return false;
            }
            transfersEnded += oldest.peer == Task.NOBODY ? 0 : 1;
            ended++;
        }
        return true;
    }

    void startNext() {
        tasks[started++].start();
    }

    List<Task> underWay() {
        return Arrays.stream(tasks, ended, started)
                .filter(task -> task.underWay)
                .toList();
    }

    private void note(Task.Action action, int peer, long operand, long second, long result, long length) {
        if (count == tasks.length) {
            grow();
        }
        Task task = tasks[count++];
        task.action = action;
        task.peer = peer;
        task.operand = operand;
        task.second = second;
        task.result = result;
        task.length = length;
        task.awaited = awaited;
        task.awaitedLatest = awaitedLatest;
        awaitedLatest = 0;
        transfers += peer == Task.NOBODY ? 0 : 1;
    }

    private void grow() {
        tasks = Arrays.copyOf(tasks, Math.max(4, 2 * count));
        for (int i = count; i < tasks.length; i++) {
            tasks[i] = new Task(execution);
        }
    }
}
