package io.tandem.transport.internal;

import java.lang.foreign.MemorySegment;

/** Makes a pool's memory known to a network card. Safe from any thread. */
public interface Registrar {
    /** For a rank without a card. */
    Registrar NONE = new Registrar() {};

    /** Returns the alignment that suits a card best for so much new memory. */
    default long alignmentFor(long bytes) {
        return 1;
    }

    /**
     * Registers memory, or leaves it to be staged if the card refuses.
     *
     * @param address what peers will call its first byte. No other memory ever has one of its addresses, and only
     *     neighbours in memory have consecutive ones.
     */
    default void register(long address, MemorySegment memory) {}

    /** Undoes {@link #register}, for memory that no copy refers to. */
    default void deregister(long address) {}

    /** Frees memory as soon as no peer can reach any of it. That may be only when the network closes. */
    default void whenOutOfReach(Runnable free) {
        free.run();
    }
}
