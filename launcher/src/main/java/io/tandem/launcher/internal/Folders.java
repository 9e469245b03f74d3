package io.tandem.launcher.internal;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Scratch folders. */
public final class Folders {
    private Folders() {}

    /** Deletes as much of a folder as it can, without following links. */
    public static void delete(Path folder) {
        File[] children = Files.isSymbolicLink(folder) ? null : folder.toFile().listFiles();
        if (children != null) {
            for (File child : children) {
                delete(child.toPath());
            }
        }
        folder.toFile().delete();
    }
}
