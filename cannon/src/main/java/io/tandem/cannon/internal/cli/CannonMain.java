package io.tandem.cannon.internal.cli;

import java.util.List;

/** What each rank of {@code tandem cannon} runs. */
public final class CannonMain {
    private CannonMain() {}

    public static void main(String[] arguments) {
        throw new UnsupportedOperationException("The multiply is not built yet: " + Settings.parse(List.of(arguments)));
    }
}
