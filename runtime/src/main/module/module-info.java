/** Sessions, messages, collectives and windows. */
module io.tandem {
    requires io.tandem.collectives;
    requires io.tandem.transport;
    requires jdk.net;
    requires static io.netty.buffer;
    requires static io.netty.common;
    requires static org.jspecify;

    exports io.tandem;
    exports io.tandem.internal.dialect to
            mpi;
    exports io.tandem.internal.exit to
            mpi;
}
