package io.tandem.launcher.internal.cli;

import io.tandem.launcher.internal.program.ClassPath;
import io.tandem.launcher.internal.program.Installation;
import picocli.CommandLine.Command;

@Command(description = "Print the class path to compile and run against.")
final class ClasspathCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(ClassPath.join(Installation.current().libraries()));
    }
}
