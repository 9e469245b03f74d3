/** The algorithms of collectives. It has no public API. */
module io.tandem.collectives {
    requires static org.jspecify;

    exports io.tandem.collectives.internal to
            io.tandem;
}
