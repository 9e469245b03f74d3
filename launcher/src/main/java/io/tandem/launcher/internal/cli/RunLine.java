package io.tandem.launcher.internal.cli;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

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
            "--module-path",
            "--enable-native-access",
            "--sun-misc-unsafe-memory-access");

    static RunLine parse(List<String> words) {
        LaunchOptions options = new LaunchOptions();
        List<String> jvmOptions = new ArrayList<>();
        Deque<String> rest = new ArrayDeque<>(words);
        while (!rest.isEmpty() && !options.has(LaunchOption.JAR)) {
            String word = rest.pop();
            String name = word.split("=", 2)[0];
            Optional<LaunchOption> option = LaunchOption.named(name);
            if (!word.startsWith("-")) {
                return new RunLine(options, jvmOptions, word, List.copyOf(rest), null);
            } else if (QUESTIONS.contains(word)) {
                return new RunLine(options, jvmOptions, null, List.of(), word);
            } else if (option.isPresent() && (option.get().takesValue() || name.equals(word))) {
                options.add(option.get(), option.get().takesValue() ? value(name, word, rest) : "true");
            } else if (JVM_OPTIONS_WITH_VALUE.contains(name)) {
                jvmOptions.add(name + "=" + value(name, word, rest));
            } else if (JVM_OPTION.matcher(word).matches()) {
                jvmOptions.add(word);
            } else if (!word.equals("--")) {
                throw unknown(word, name);
            }
        }
        return new RunLine(options, jvmOptions, null, List.copyOf(rest), null);
    }

    private static String value(String name, String word, Deque<String> rest) {
        if (!name.equals(word)) {
            return word.substring(name.length() + 1);
        }
        if (rest.isEmpty() || LaunchOption.named(rest.peek()).isPresent()) {
            throw new UsageException(name + " needs a value");
        }
        return rest.pop();
    }

    /** Other launchers spell the same options with one dash more or less. */
    private static UsageException unknown(String word, String name) {
        String inMpjrun = switch (name) {
            case "-dev" -> "; leave it out, since Tandem chooses its links by itself";
            case "-machinesfile" -> "; write --hostfile FILE --map-by node --oversubscribe";
            default -> "";
        };
        String other = name.startsWith("--") ? name.substring(1) : "-" + name;
        String hint = LaunchOption.named(other).isPresent() ? "; did you mean " + other + "?" : inMpjrun;
        return new UsageException("unknown option " + word + hint);
    }
}
