package io.tandem.simulation;

import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** One rank's registered memory. The dice say which buffers count as registered, so programs need no pool. */
final class SimulatedMemory {
    private static final long OFFSET_MASK = 0xFFFF_FFFFL;

    private final Dice dice;

    /** The upper half of an address is an index into this, and the lower half an offset. */
    private final List<MemorySegment> registered = new ArrayList<>();

    private boolean withdrawn;

    SimulatedMemory(Dice dice) {
        this.dice = dice;
    }

    void withdraw() {
        withdrawn = true;
    }

    PeerMemory facing(SimulatedMemory peer) {
        return new PeerMemory.Near() {
            @Override
            public long addressOf(Payload data) {
                if (data.contiguous() == null || dice.oneIn(2)) {
                    return NO_ADDRESS;
                }
                registered.add(data.contiguous());
                return (registered.size() - 1L) << 32;
            }

            @Override
            public boolean read(long address, Payload into, long offset, long length) {
                if (!peer.withdrawn) {
                    into.unpack(offset, peer.segmentAt(address), address & OFFSET_MASK, length);
                }
                return !peer.withdrawn;
            }

            @Override
            public boolean write(long address, Payload data, long offset, long length) {
                if (!peer.withdrawn && !withdrawn) {
                    data.pack(offset, peer.segmentAt(address), address & OFFSET_MASK, length);
                }
                return !peer.withdrawn;
            }
        };
    }

    private MemorySegment segmentAt(long address) {
        return registered.get((int) (address >>> 32));
    }
}
