package io.tandem.cannon.internal.file;

import io.tandem.cannon.internal.file.MarketHeader.Symmetry;
import java.nio.file.Path;

/** A matrix whose entries can only be read one after another, so that they stream through rank 0. */
public sealed interface Listing extends Header permits MarketHeader, CsvTable, SparseMatrix {
    /** Returns a reader that opens the file when the first batch is asked for. */
    EntryReader reader(Path path);

    default Symmetry symmetry() {
        return Symmetry.GENERAL;
    }
}
