package io.tandem;

/** Which links join the ranks. */
public enum Transport {
    /** Shared memory within a host where there is room for it, and TCP otherwise. */
    AUTO,
    /** Shared memory, which needs all ranks on one host. A pair for which there is no room still falls back to TCP. */
    SHM,
    /** TCP, even within a host. */
    TCP
}
