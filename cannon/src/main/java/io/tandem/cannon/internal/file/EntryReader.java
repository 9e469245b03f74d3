package io.tandem.cannon.internal.file;

import java.io.Closeable;
import java.io.IOException;

/** Gives a file's entries, a batch at a time. */
interface EntryReader extends Closeable {
    /** Replaces the batch by the next entries. It is empty after the last. */
    void next(Entries batch) throws IOException;
}
