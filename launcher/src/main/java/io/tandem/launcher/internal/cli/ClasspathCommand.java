package io.tandem.launcher.internal.cli;

import io.tandem.launcher.internal.program.ClassPath;
import io.tandem.launcher.internal.program.Installation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Print the class path to compile and run against.")
final class ClasspathCommand implements Runnable {
    @Option(
            names = "--netty",
            description = "Add Netty, for a program that calls byteBuf() and has no Netty of its own.")
    boolean netty;

    @Override
    public void run() {
        Installation installation = Installation.current();
        List<Path> jars = new ArrayList<>(installation.libraries());
        if (netty) {
            jars.addAll(installation.netty());
        }
        System.out.println(ClassPath.join(jars));
    }
}
