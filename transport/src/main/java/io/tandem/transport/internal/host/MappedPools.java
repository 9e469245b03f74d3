package io.tandem.transport.internal.host;

import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import java.lang.foreign.MemorySegment;

/** This rank's pool and a peer's, both mapped here. An address is an offset into its owner's pool. */
record MappedPools(MemorySegment own, MemorySegment peer, AccessGate peerGate) implements PeerMemory.Near {
    @Override
    public long addressOf(Payload data) {
        MemorySegment memory = data.contiguous();
        if (memory == null || !memory.isNative()) {
            return NO_ADDRESS;
        }
        long offset = memory.address() - own.address();
        return offset >= 0 && offset <= own.byteSize() - memory.byteSize() ? offset : NO_ADDRESS;
    }

    @Override
    public boolean read(long address, Payload into, long offset, long length) {
        if (!peerGate.enter()) {
            return false;
        }
        try {
            into.unpack(offset, peer, address, length);
            return true;
        } finally {
            peerGate.leave();
        }
    }

    @Override
    public boolean write(long address, Payload data, long offset, long length) {
        if (!peerGate.enter()) {
            return false;
        }
        try {
            data.pack(offset, peer, address, length);
            return true;
        } finally {
            peerGate.leave();
        }
    }
}
