package io.tandem.collectives.internal;

/**
 * Every block goes straight to its rank, many at a time. A streaming exchange has no window, so that ranks which have
 * not called yet, however many, hold up no block but their own. The messages are the same either way.
 *
 * <p>Cost: (p - 1)(α + nβ), of which the latencies overlap.
 */
final class DirectAlltoall implements Algorithm {
    @Override
    public String name() {
        return "direct";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        PairwiseAlltoall.exchange(call, steps, call.streaming ? call.size : Steps.WINDOW);
    }
}
