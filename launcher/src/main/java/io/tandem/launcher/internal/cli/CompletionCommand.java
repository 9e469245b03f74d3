package io.tandem.launcher.internal.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(description = "Print the completion script for bash and zsh. Load it with: source <(tandem completion)")
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        String script = AutoComplete.bash("tandem", TandemCommand.commandLine(""));
        // Picocli turns off the shell's fallback to file names, which a program, its arguments and a class path need.
        System.out.println(script.replace("compopt +o default", "compopt -o default"));
    }
}
