/** Links over RDMA cards, which the transport finds as a service. It has no public API. */
module io.tandem.ucx {
    requires io.tandem.transport;
    requires static org.jspecify;

    provides io.tandem.transport.internal.host.Fabric.Provider with
            io.tandem.ucx.internal.UcxProvider;
}
