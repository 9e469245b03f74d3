package io.tandem.cannon;

import java.nio.file.Path;

/** Files that NumPy and SciPy wrote, by the script {@code make.py} beside them. */
public final class Fixtures {
    private Fixtures() {}

    public static Path path(String name) {
        return Path.of("src/test/resources/fixtures", name);
    }
}
