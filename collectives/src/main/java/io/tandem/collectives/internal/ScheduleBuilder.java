package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/**
 * Collects steps and works out what each must wait for: the earlier steps whose memory it would disturb or needs, and
 * the message one window before it. An algorithm therefore reads as a sequential program.
 */
final class ScheduleBuilder {
    /** How many sends, and how many receives, are under way at once unless the algorithm says otherwise. */
    static final int DEFAULT_WINDOW = 32;

    static final int UNBOUNDED = Integer.MAX_VALUE;

    private static final Region NOTHING = new Region(Region.Buffer.SCRATCH, 0, 0, 0);

    private final List<Schedule.Entry> entries = new ArrayList<>();
    private final Hazards hazards = new Hazards();
    private final List<Integer> sends = new ArrayList<>();
    private final List<Integer> receives = new ArrayList<>();
    private final List<Integer> beforeNextSignal = new ArrayList<>();

    /** What the step being added waits for. */
    private final TreeSet<Integer> after = new TreeSet<>();

    private int sendWindow = DEFAULT_WINDOW;
    private int receiveWindow = DEFAULT_WINDOW;
    private long scratchBytes;

    void windows(int sendWindow, int receiveWindow) {
        this.sendWindow = sendWindow;
        this.receiveWindow = receiveWindow;
    }

    /** Reserves scratch memory that no other region shares. */
    Region scratch(long bytes) {
        Region region = new Region(Region.Buffer.SCRATCH, 0, scratchBytes, bytes);
        scratchBytes = Math.addExact(scratchBytes, bytes);
        return region;
    }

    void send(int peer, Region from) {
        reads(from);
        joinWindow(sends, sendWindow);
        add(new Step.Send(peer, from));
    }

    void receive(int peer, Region into) {
        writes(into);
        joinWindow(receives, receiveWindow);
        add(new Step.Receive(peer, into));
    }

    void receiveReduce(int peer, Region operand, Region result, boolean peerIsLeft) {
        reads(operand);
        writes(result);
        joinWindow(receives, receiveWindow);
        add(new Step.ReceiveReduce(peer, operand, result, peerIsLeft));
    }

    void reduce(Region left, Region right, Region result) {
        reads(left);
        reads(right);
        writes(result);
        add(new Step.Reduce(left, right, result));
    }

    /** Copies, unless the bytes are already there or there are none. */
    void move(Region from, Region into) {
        boolean sameStart =
                from.buffer() == into.buffer() && from.block() == into.block() && from.offset() == into.offset();
        if (from.length() != into.length() || (from.length() > 0 && !sameStart)) {
            copy(from, into);
        }
    }

    void copy(Region from, Region into) {
        if (from.length() != into.length()) {
            throw new IllegalArgumentException(
                    "this rank sends itself " + from.length() + " bytes but expects " + into.length() + " from itself");
        }
        reads(from);
        writes(into);
        add(new Step.Copy(from, into));
    }

    /** Sends an empty message once every signal awaited so far has come. */
    void signal(int peer) {
        after.addAll(beforeNextSignal);
        beforeNextSignal.clear();
        beforeNextSignal.add(entries.size());
        send(peer, NOTHING);
    }

    void awaitSignal(int peer) {
        beforeNextSignal.add(entries.size());
        receive(peer, NOTHING);
    }

    Schedule build(String algorithm) {
        return new Schedule(algorithm, List.copyOf(entries), scratchBytes);
    }

    private void reads(Region region) {
        hazards.read(region, entries.size(), after);
    }

    private void writes(Region region) {
        hazards.write(region, entries.size(), after);
    }

    private void joinWindow(List<Integer> messages, int window) {
        if (messages.size() >= window) {
            after.add(messages.get(messages.size() - window));
        }
        messages.add(entries.size());
    }

    private void add(Step step) {
        after.remove(entries.size()); // A step may overwrite its own operand.
        entries.add(new Schedule.Entry(step, List.copyOf(after)));
        after.clear();
    }
}
