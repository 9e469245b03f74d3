package io.tandem.ucx.internal;

import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import io.tandem.transport.internal.Registrar;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The pool's memory as it is registered, one region for each time that it grew. Looking one up takes no lock. */
final class Regions implements Registrar {
    private final Context context;
    private final NavigableMap<Long, Region> byAddress = new ConcurrentSkipListMap<>();
    private final NavigableMap<Long, Region> byPointer = new ConcurrentSkipListMap<>();
    private final List<Runnable> atClose = new ArrayList<>();
    private boolean closed;

    /**
     * Memory that was registered at once.
     *
     * @param address what peers call it, which unlike {@code pointer} is never used again
     */
    record Region(long address, long pointer, long bytes, long registration, ByteBuffer key) {
        long end() {
            return address + bytes;
        }
    }

    Regions(Context context) {
        this.context = context;
    }

    @Override
    public long alignmentFor(long bytes) {
        return bytes >= HugePages.BYTES ? HugePages.BYTES : 1;
    }

    @Override
    public synchronized void register(long address, MemorySegment memory) {
        if (closed) {
            return;
        }
        HugePages.request(memory);
        long registration = context.register(memory);
        if (registration == Context.UNREGISTERED) {
            return;
        }
        try {
            Region region = new Region(
                    address,
                    memory.address(),
                    memory.byteSize(),
                    registration,
                    ByteBuffer.wrap(context.keyOf(registration)));
            byAddress.put(address, region);
            byPointer.put(region.pointer, region);
        } catch (IOException noKey) {
            context.deregister(registration);
        }
    }

    @Override
    public synchronized void deregister(long address) {
        Region region = byAddress.remove(address);
        if (region != null) {
            byPointer.remove(region.pointer);
            context.deregister(region.registration);
        }
    }

    @Override
    public synchronized void whenOutOfReach(Runnable free) {
        if (closed) {
            free.run();
        } else {
            atClose.add(free);
        }
    }

    /** Returns the address of data that will stay and is all registered, or else {@link PeerMemory#NO_ADDRESS}. */
    long addressOf(Payload data) {
        MemorySegment memory = data.offHeap();
        Map.Entry<Long, Region> first = memory == null ? null : byPointer.floorEntry(memory.address());
        if (memory == null || first == null || memory.address() - first.getKey() >= first.getValue().bytes) {
            return PeerMemory.NO_ADDRESS;
        }
        long address = first.getValue().address + memory.address() - first.getKey();
        for (Region region = first.getValue(); region != null; region = byAddress.get(region.end())) {
            if (region.end() >= address + memory.byteSize()) {
                return address;
            }
        }
        return PeerMemory.NO_ADDRESS;
    }

    @Nullable
    Region at(long address) {
        Map.Entry<Long, Region> floor = byAddress.floorEntry(address);
        return floor != null && address < floor.getValue().end() ? floor.getValue() : null;
    }

    /** Comes after the worker's end. */
    synchronized void close() {
        closed = true;
        List.copyOf(byAddress.keySet()).forEach(this::deregister);
        atClose.forEach(Runnable::run);
        atClose.clear();
    }
}
