package io.tandem.it.laptop;

import io.tandem.it.support.Command;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The portable side, on whichever system runs the tests. */
class PortableTest extends LaptopContract {
    @TempDir
    Path folder;

    @Override
    Path folder() {
        return folder;
    }

    @Override
    Command command() {
        return OS.WINDOWS.isCurrentOs()
                ? Command.of("cmd", "/c", "call", Command.RELEASE.resolve("bin/tandem.cmd"))
                : Command.tandem().variable("TANDEM_PLATFORM", "portable");
    }

    @Override
    String programs() {
        return Command.classPathOf(Programs.class).toString();
    }

    /** On Windows, ProcessBuilder would mangle a quote on its way to the command. */
    @Override
    List<String> awkwardArguments() {
        return super.awkwardArguments().stream()
                .filter(word -> !OS.WINDOWS.isCurrentOs() || !word.contains("\""))
                .toList();
    }
}
