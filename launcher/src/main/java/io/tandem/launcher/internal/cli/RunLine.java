package io.tandem.launcher.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/**
 * The words after {@code tandem run}, sorted into the launcher's, the JVM's and the program's.
 *
 * @param name a class or a source file
 * @param question an option such as {@code --help}, which asks for no job
 */
record RunLine(
        LaunchOptions options,
        List<String> jvmOptions,
        @Nullable String name,
        List<String> arguments,
        @Nullable String question) {

    private static final Set<String> QUESTIONS = Set.of("-h", "--help", "-V", "--version");

    private static final Pattern JVM_OPTION = Pattern.compile(
            "(?s)-[DX].+|-(ea|da|esa|dsa|(en|dis)able(system)?assertions|verbose|javaagent|agentlib|agentpath)(:.*)?"
                    + "|-server|--enable-preview");

    private static final Set<String> JVM_OPTIONS_WITH_VALUE = Set.of(
            "--add-modules",
            "--add-opens",
            "--add-exports",
            "--add-reads",
            "--enable-native-access",
            "--sun-misc-unsafe-memory-access");

    /** Ends one program's arguments. With a backslash more before it, it is an argument. */
    private static final String NEXT_PROGRAM = ":";

    private static final Pattern ESCAPED_COLON = Pattern.compile("\\\\+:");

    /** Parses a line that may name several programs, with colons between them. */
    static List<RunLine> parseAll(List<String> words) {
        List<RunLine> programs = new ArrayList<>();
        for (List<String> rest = words; ; ) {
            RunLine line = parse(rest);
            int colon = line.arguments.indexOf(NEXT_PROGRAM);
            List<String> own = (colon < 0 ? line.arguments : line.arguments.subList(0, colon))
                    .stream()
                            .map(word -> ESCAPED_COLON.matcher(word).matches() ? word.substring(1) : word)
                            .toList();
            programs.add(new RunLine(line.options, line.jvmOptions, line.name, own, line.question));
            if (colon < 0) {
                return programs;
            }
            rest = line.arguments.subList(colon + 1, line.arguments.size());
        }
    }

    /** Parses the line of one program, all of whose arguments are its own. */
    static RunLine parse(List<String> words) {
        Others others = new Others();
        CommandSpec command = CommandSpec.create();
        for (LaunchOption option : LaunchOption.values()) {
            OptionSpec.Builder spec = LaunchMixin.describe(option).toBuilder();
            command.addOption((option.namesProgram() ? spec.preprocessor(others::beforeName) : spec).build());
        }
        command.addPositional(PositionalParamSpec.builder()
                .type(List.class)
                .arity("0..*")
                .index("0..*")
                .parameterConsumer(others::take)
                .build());
        try {
            LaunchMixin.withUsualSyntax(new CommandLine(command))
                    .setUnmatchedOptionsArePositionalParams(true)
                    .setOverwrittenOptionsAllowed(true)
                    .parseArgs(words.toArray(String[]::new));
        } catch (MissingParameterException e) {
            throw new UsageException(((OptionSpec) e.getMissing().getFirst()).names()[0] + " needs a value");
        } catch (ParameterException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
        return new RunLine(
                LaunchOptions.of(command), others.jvmOptions, others.name, others.arguments, others.question);
    }

    /** Returns whether a word is a whole option of the JVM's. */
    static boolean isForJvm(String word) {
        return JVM_OPTION.matcher(word).matches()
                || (word.contains("=") && JVM_OPTIONS_WITH_VALUE.contains(word.split("=", 2)[0]));
    }

    /** Takes the words that are no launch options from picocli's stack. */
    private static final class Others {
        final List<String> jvmOptions = new ArrayList<>();
        final List<String> arguments = new ArrayList<>();

        @Nullable
        String name;

        @Nullable
        String question;

        @SuppressWarnings({"JdkObsolete", "UnusedVariable"}) // As picocli declares it.
        void take(Stack<String> rest, ArgSpec spec, CommandSpec command) {
            String word = rest.pop();
            if (!word.startsWith("-")) {
                name = word;
                takeAllBut(0, rest);
            } else if (QUESTIONS.contains(word)) {
                question = word;
                rest.clear();
            } else if (isForJvm(word)) {
                jvmOptions.add(word);
            } else if (!JVM_OPTIONS_WITH_VALUE.contains(word)) {
                throw new ParameterException(command.commandLine(), unknown(word));
            } else if (rest.isEmpty() || rest.peek().startsWith("-")) {
                throw new ParameterException(command.commandLine(), word + " needs a value");
            } else {
                jvmOptions.add(word + "=" + rest.pop());
            }
        }

        /** Leaves picocli the name of the jar or module alone. */
        @SuppressWarnings({"JdkObsolete", "UnusedVariable"}) // As picocli declares it.
        boolean beforeName(Stack<String> rest, CommandSpec command, ArgSpec spec, Map<String, Object> unused) {
            takeAllBut(1, rest);
            return false;
        }

        private void takeAllBut(int next, List<String> stack) {
            List<String> taken = stack.subList(0, Math.max(0, stack.size() - next));
            arguments.addAll(taken.reversed());
            taken.clear();
        }
    }

    /** Other launchers spell the same options with one dash more or less. */
    private static String unknown(String word) {
        String name = word.split("=", 2)[0];
        String inMpjrun = switch (name) {
            case "-dev" -> "; leave it out, since Tandem chooses its links by itself";
            case "-machinesfile" -> "; write --hostfile FILE --map-by node --oversubscribe";
            default -> "";
        };
        String other = name.startsWith("--") ? name.substring(1) : "-" + name;
        String hint = LaunchOption.named(other).isPresent() ? "; did you mean " + other + "?" : inMpjrun;
        return "unknown option " + word + hint;
    }
}
