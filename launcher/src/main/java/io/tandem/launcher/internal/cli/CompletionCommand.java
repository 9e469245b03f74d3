package io.tandem.launcher.internal.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(description = "Print the completion script for bash and zsh. Load it with: source <(tandem completion)")
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(AutoComplete.bash("tandem", TandemCommand.commandLine("")));
    }
}
