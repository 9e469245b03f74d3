package io.tandem.launcher.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import java.util.regex.Pattern;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.UnmatchedArgumentException;

/** Takes the JVM's options and the program's arguments off the line of {@code tandem run}, before picocli reads it. */
final class JavaArguments implements IParameterPreprocessor {
    static final String JAR = "-jar";

    private static final Pattern JVM_OPTION = Pattern.compile(
            "(?s)-[DX].+|-(ea|da|esa|dsa|(en|dis)able(system)?assertions|verbose|javaagent|agentlib|agentpath)(:.*)?"
                    + "|-server|--enable-preview");

    private static final Set<String> JVM_OPTIONS_WITH_VALUE = Set.of(
            "--add-modules",
            "--add-opens",
            "--add-exports",
            "--add-reads",
            "--module-path",
            "--enable-native-access",
            "--sun-misc-unsafe-memory-access");

    @Override
    @SuppressWarnings("JdkObsolete") // picocli chose Stack.
    public boolean preprocess(Stack<String> rest, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
        RunCommand run = (RunCommand) command.userObject();
        List<String> ours = new ArrayList<>();
        boolean programIsNamed = false;
        while (!rest.isEmpty() && !programIsNamed) {
            String word = rest.pop();
            String name = word.split("=", 2)[0];
            boolean valueFollows = name.equals(word) && !rest.isEmpty();
            OptionSpec option = command.optionsMap().get(name);
            if (option != null) {
                ours.add(word);
                if (valueFollows && option.arity().min() > 0) {
                    ours.add(rest.pop());
                }
                programIsNamed = name.equals(JAR);
            } else if (JVM_OPTIONS_WITH_VALUE.contains(name)) {
                run.jvmOptions.add(valueFollows ? word + "=" + rest.pop() : word);
            } else if (JVM_OPTION.matcher(word).matches()) {
                run.jvmOptions.add(word);
            } else if (!word.startsWith("-")) {
                ours.add(word);
                programIsNamed = true;
            } else if (!word.equals("--")) {
                throw new UnmatchedArgumentException(command.commandLine(), List.of(word));
            }
        }
        run.arguments.addAll(rest.reversed());
        rest.clear();
        rest.addAll(ours.reversed());
        return false;
    }
}
