package io.tandem.cannon.internal.kernel;

import io.tandem.cannon.Precision;
import java.util.List;
import jdk.incubator.vector.DoubleVector;

/** The tiles for results of either precision. */
record Tiles(Tile<?> forSingle, Tile<?> forDouble) {
    /** The fastest in this JVM. */
    static final Tiles BEST = choose();

    static Tiles scalar() {
        Tile<?> tile = new ScalarTile();
        return new Tiles(tile, tile);
    }

    Tile<?> of(Precision precision) {
        return precision == Precision.SINGLE ? forSingle : forDouble;
    }

    private static boolean hasFreeFences() {
        return List.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
    }

    private static Tiles choose() {
        Module vectors = ModuleLayer.boot().findModule("jdk.incubator.vector").orElse(null);
        if (vectors == null) {
            System.getLogger("io.tandem.cannon")
                    .log(
                            System.Logger.Level.WARNING,
                            "Cannon is using its scalar kernel, which is several times slower."
                                    + " Start Java with --add-modules jdk.incubator.vector.");
            return scalar();
        }
        // If the descriptor required it, javac would warn of the incubator in every program's build.
        Tiles.class.getModule().addReads(vectors);
        int bits = DoubleVector.SPECIES_PREFERRED.vectorBitSize();
        if (bits >= 512) {
            return new Tiles(new FloatTile512(), new Tile512());
        } else if (bits >= 256 && hasFreeFences()) {
            return new Tiles(new FloatTile256(), new Tile256());
        } else if (bits >= 128) {
            return new Tiles(new FloatTile128(), new Tile128());
        }
        return scalar();
    }
}
