package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.SEND;

import java.util.function.IntUnaryOperator;

/** Runs an algorithm among some ranks of a call, on some of its memory, by translating the ranks and addresses of each step. */
final class Circle implements Steps {
    /** The collective as its members see it. Its buffers have no blocks. */
    final Call call;

    private final IntUnaryOperator rankOf;
    private Steps steps = this;
    private long send;
    private long receive;

    Circle(Call call, IntUnaryOperator rankOf) {
        this.call = call;
        this.rankOf = rankOf;
    }

    void run(Algorithm algorithm, Steps steps, long send, long receive) {
        this.steps = steps;
        this.send = send;
        this.receive = receive;
        call.inPlace = send == receive;
        algorithm.addSteps(call, this);
        steps.await();
    }

    @Override
    public void send(int peer, long from, long length) {
        steps.send(rankOf.applyAsInt(peer), real(from), length);
    }

    @Override
    public void receive(int peer, long into, long length) {
        steps.receive(rankOf.applyAsInt(peer), real(into), length);
    }

    @Override
    public void receiveReduce(int peer, long operand, long result, long length, boolean peerIsLeft) {
        steps.receiveReduce(rankOf.applyAsInt(peer), real(operand), real(result), length, peerIsLeft);
    }

    @Override
    public void reduce(long left, long right, long result, long length) {
        steps.reduce(real(left), real(right), real(result), length);
    }

    @Override
    public void copy(long from, long into, long length) {
        steps.move(real(from), real(into), length);
    }

    @Override
    public void awaitAllBut(int latest) {
        steps.awaitAllBut(latest);
    }

    @Override
    public void awaitLatest(int count) {
        steps.awaitLatest(count);
    }

    @Override
    public long scratch(long length) {
        return steps.scratch(length);
    }

    private long real(long address) {
        long buffer = Addresses.bufferOf(address);
        return buffer == Addresses.SCRATCH ? address : (buffer == SEND ? send : receive) + Addresses.offsetOf(address);
    }
}
