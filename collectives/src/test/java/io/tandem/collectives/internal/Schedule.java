package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One rank's steps, written down with what each must wait for. */
record Schedule(String algorithm, List<Entry> entries, long scratchBytes) {
    /**
     * A step and its place in the order.
     *
     * @param after the indices of earlier entries that must have finished
     */
    record Entry(Step step, List<Integer> after) {}

    static Function<Call, Schedule> choosing(String forced) {
        Algorithms algorithms = Algorithms.choosing(forced);
        return call -> {
            Algorithm algorithm = algorithms.pick(call);
            Notes notes = new Notes();
            algorithm.addSteps(call, notes);
            return new Schedule(algorithm.name(), notes.entries, notes.scratchStarts.getLast());
        };
    }

    private static final class Notes implements Steps {
        final List<Entry> entries = new ArrayList<>();
        final List<Long> scratchStarts = new ArrayList<>(List.of(0L));
        private final List<Integer> transfers = new ArrayList<>();
        private final List<Integer> after = new ArrayList<>();
        private int awaited;

        @Override
        public void send(int peer, long from, long length) {
            add(new Step.Send(peer, region(from, length)), true);
        }

        @Override
        public void receive(int peer, long into, long length) {
            add(new Step.Receive(peer, region(into, length)), true);
        }

        @Override
        public void receiveReduce(int peer, long operand, long result, long length, boolean peerIsLeft) {
            add(new Step.ReceiveReduce(peer, region(operand, length), region(result, length), peerIsLeft), true);
        }

        @Override
        public void reduce(long left, long right, long result, long length) {
            add(new Step.Reduce(region(left, length), region(right, length), region(result, length)), false);
        }

        @Override
        public void copy(long from, long into, long length) {
            add(new Step.Copy(region(from, length), region(into, length)), false);
        }

        @Override
        public void awaitAllBut(int latest) {
            while (awaited < transfers.size() - latest) {
                after.add(transfers.get(awaited++));
            }
        }

        @Override
        public void awaitLatest(int count) {
            after.addAll(transfers.subList(transfers.size() - count, transfers.size()));
        }

        @Override
        public long scratch(long length) {
            scratchStarts.add(scratchStarts.getLast() + length);
            return Addresses.block(Addresses.SCRATCH, scratchStarts.size() - 2);
        }

        private void add(Step step, boolean isTransfer) {
            entries.add(new Entry(step, List.copyOf(after)));
            after.clear();
            (isTransfer ? transfers : after).add(entries.size() - 1);
        }

        private Region region(long address, long length) {
            int block = Addresses.blockOf(address);
            long offset = Addresses.offsetOf(address);
            if (Addresses.bufferOf(address) != Addresses.SCRATCH) {
                boolean isSend = Addresses.bufferOf(address) == Addresses.SEND;
                return new Region(isSend ? Region.Buffer.SEND : Region.Buffer.RECEIVE, block, offset, length);
            }
            long start = scratchStarts.get(block) + offset;
            if (start + length > scratchStarts.get(block + 1)) {
                throw new AssertionError(
                        length + " bytes at " + offset + " overrun block " + block + " of the scratch");
            }
            return new Region(Region.Buffer.SCRATCH, 0, start, length);
        }
    }
}
