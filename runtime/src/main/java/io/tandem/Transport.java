package io.tandem;

/** Which links join the ranks. */
public enum Transport {
    /** Shared memory within a host where there is room for it, RDMA between hosts that have cards and trust their network, and TCP otherwise. */
    AUTO,
    /** Shared memory, which needs all ranks on one host. A pair for which there is no room still falls back to TCP. */
    SHM,
    /** TCP, even within a host. */
    TCP,
    /**
     * UCX, even within a host. It needs the module {@code tandem-ucx} and the system's {@code libucp}. It does not encrypt,
     * so between hosts it needs a trusted network.
     */
    UCX
}
