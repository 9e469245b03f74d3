/** Distributed matrix and tensor products. */
module io.tandem.cannon {
    requires transitive io.tandem;
    requires jdk.management;
    requires static org.jspecify;
    // For the tandem command alone.
    requires static com.google.gson;
    requires static info.picocli;

    exports io.tandem.cannon;
}
