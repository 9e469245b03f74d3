package io.tandem.internal.collective;

import io.tandem.collectives.internal.Schedule;
import io.tandem.collectives.internal.Step;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A step of a schedule, ready to be run, with the steps that wait for it. */
abstract class Task {
    static final int NOBODY = -1;

    final Execution execution;
    int index;

    private final List<Task> afterEnd = new ArrayList<>(2);
    /** The next transfer with the same peer in the same direction: they share a tag, so their order is what matches. */
    private @Nullable Task afterStart;

    private int prerequisites;
    private int waitingFor;

    Task(Execution execution) {
        this.execution = execution;
    }

    static Task[] graphOf(Execution execution, Schedule schedule) {
        Task[] tasks = new Task[schedule.entries().size()];
        Map<Integer, Task> lastSend = new HashMap<>();
        Map<Integer, Task> lastReceive = new HashMap<>();
        for (int i = 0; i < tasks.length; i++) {
            Schedule.Entry entry = schedule.entries().get(i);
            Task task = switch (entry.step()) {
                case Step.Send step -> new SendTask(execution, step).queuedBehind(lastSend, step.peer());
                case Step.Receive step ->
                    new ReceiveTask(execution, step.peer(), step.into(), null).queuedBehind(lastReceive, step.peer());
                case Step.ReceiveReduce step ->
                    new ReceiveTask(execution, step.peer(), step.result(), new ReducingTarget(execution, step))
                            .queuedBehind(lastReceive, step.peer());
                case Step.Copy step -> new LocalTask(execution, step.from(), null, step.into());
                case Step.Reduce step -> new LocalTask(execution, step.left(), step.right(), step.result());
            };
            task.index = i;
            for (int earlier : entry.after()) {
                tasks[earlier].afterEnd.add(task);
                task.prerequisites++;
            }
            tasks[i] = task;
        }
        return tasks;
    }

    /** Does the step, or begins to. {@link #ended} follows. */
    abstract void perform();

    /** Ends the step early, if it is under way and can be stopped. */
    void withdraw(Failure why) {}

    /** Returns the ranks whose calls the step is waiting for just now. */
    Needs needs() {
        return Needs.NOBODY;
    }

    public final Operation owner() {
        return execution.call();
    }

    /** In an exchange: returns the peer whose block is complete when this ends. */
    int peerWhoseBlockItFills() {
        return NOBODY;
    }

    /** Makes ready for a new run, and returns whether it waits for nothing. */
    final boolean reset() {
        waitingFor = prerequisites;
        return waitingFor == 0;
    }

    final void start() {
        if (afterStart != null) {
            afterStart.prerequisiteMet();
        }
        perform();
    }

    final void ended(boolean succeeded) {
        for (int i = 0; i < afterEnd.size(); i++) {
            afterEnd.get(i).prerequisiteMet();
        }
        execution.taskEnded(this, succeeded);
    }

    final Task queuedBehind(Map<Integer, Task> lastByPeer, int peer) {
        Task previous = lastByPeer.put(peer, this);
        if (previous != null) {
            previous.afterStart = this;
            prerequisites++;
        }
        return this;
    }

    private void prerequisiteMet() {
        if (--waitingFor == 0) {
            execution.markReady(this);
        }
    }
}
