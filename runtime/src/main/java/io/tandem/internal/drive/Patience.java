package io.tandem.internal.drive;

import java.util.concurrent.TimeUnit;

/**
 * How long a thread with nothing to do stays awake. It spins, then yields, and then sleeps.
 *
 * @param spinNs until when it only spins
 * @param awakeNs until when it yields between looks, which lets a peer that shares its core run
 */
public record Patience(long spinNs, long awakeNs) {
    /** Longer than a peer usually loses its core to the JIT. Sleeping through that would give the JIT more to compile. */
    private static final long AWAKE_NS = TimeUnit.MILLISECONDS.toNanos(20);

    /** For a thread with a core to itself. Being woken would cost more than ten small collectives. */
    public static final Patience OWN_CORE = new Patience(TimeUnit.MICROSECONDS.toNanos(100), AWAKE_NS);
    /** For a waiting thread whose peers may need its core. */
    public static final Patience SHARED_CORE = new Patience(0, AWAKE_NS);
    /** As {@link #SHARED_CORE}, in a job on several hosts. Each look is then a system call, and the network takes long. */
    public static final Patience SHARED_CORE_AND_NETWORK = new Patience(0, TimeUnit.MICROSECONDS.toNanos(200));
    /** For a progress thread that takes its time from a computing one. Yielding would put it behind that thread. */
    public static final Patience NONE = new Patience(0, 0);
}
