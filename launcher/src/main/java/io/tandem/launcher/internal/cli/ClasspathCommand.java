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

    @Option(
            names = "--dialect",
            paramLabel = "openmpi|mpj",
            description = "Whose package mpi to include: Open MPI's (the default) or MPJ Express's.")
    String dialect = "openmpi";

    @Override
    public void run() {
        LaunchOptions options = new LaunchOptions();
        options.add(LaunchOption.DIALECT, dialect);
        Installation installation = Installation.current();
        List<Path> jars =
                new ArrayList<>(installation.libraries(options.dialect().orElseThrow()));
        if (netty) {
            jars.addAll(installation.netty());
        }
        System.out.println(ClassPath.join(jars));
    }
}
