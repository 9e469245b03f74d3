/** Links between ranks. It has no public API. */
module io.tandem.transport {
    // For the copy of Netty in this jar.
    requires jdk.unsupported;
    requires static java.logging;
    requires static java.management;
    requires static jdk.jfr;
    requires static org.jspecify;

    exports io.tandem.transport.internal to
            io.tandem,
            io.tandem.ucx;
    exports io.tandem.transport.internal.host to
            io.tandem,
            io.tandem.ucx;
    exports io.tandem.transport.internal.memory to
            io.tandem,
            io.tandem.ucx;
    exports io.tandem.transport.internal.platform to
            io.tandem;
    exports io.tandem.transport.internal.ring to
            io.tandem;
    exports io.tandem.transport.internal.stream to
            io.tandem;
    exports io.tandem.transport.internal.tcp to
            io.tandem,
            io.tandem.ucx;

    uses io.tandem.transport.internal.host.Fabric.Provider;
}
