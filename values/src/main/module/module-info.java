/** Messages and collectives of objects. A module opens the packages of the objects that it sends to this one. */
module io.tandem.values {
    requires transitive io.tandem;
    // For the copies of Kryo and Objenesis in this jar.
    requires jdk.unsupported;
    requires static java.sql;
    requires static org.jspecify;

    exports io.tandem.values;
}
