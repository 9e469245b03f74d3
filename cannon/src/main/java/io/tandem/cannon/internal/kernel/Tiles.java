package io.tandem.cannon.internal.kernel;

import java.util.List;
import jdk.incubator.vector.DoubleVector;

/** Chooses the tile for this JVM. */
final class Tiles {
    static final Tile BEST = choose();

    private Tiles() {}

    private static boolean hasFreeFences() {
        return List.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
    }

    private static Tile choose() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            System.getLogger("io.tandem.cannon")
                    .log(
                            System.Logger.Level.WARNING,
                            "Cannon is using its scalar kernel, which is several times slower."
                                    + " Start Java with --add-modules jdk.incubator.vector.");
            return new ScalarTile();
        }
        int bits = DoubleVector.SPECIES_PREFERRED.vectorBitSize();
        if (bits >= 512) {
            return new Tile512();
        } else if (bits >= 256 && hasFreeFences()) {
            return new Tile256();
        } else if (bits >= 128) {
            return new Tile128();
        }
        return new ScalarTile();
    }
}
