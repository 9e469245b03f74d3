package io.tandem.launcher.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OptionsTableTest {
    private static final Path PAGE = Path.of("../docs/launcher.md");
    private static final String HEAD = "| Option | Meaning |\n|---|---|\n";

    @Test
    void theManualListsTheOptionsThatTheCodeHas() throws IOException {
        String table =
                Stream.of(LaunchOption.values()).map(OptionsTableTest::row).collect(Collectors.joining("", HEAD, ""));
        if (Boolean.getBoolean("docs.update")) {
            String oldTable = "\\Q" + HEAD + "\\E(\\|.*\n)*";
            Files.writeString(PAGE, Files.readString(PAGE).replaceFirst(oldTable, Matcher.quoteReplacement(table)));
        }
        assertThat(Files.readString(PAGE))
                .as("run this test with -Ddocs.update")
                .contains(table + "\n");
    }

    private static String row(LaunchOption option) {
        String value = option.takesValue() ? " " + option.valueLabel : "";
        String names =
                option.names().stream().map(name -> "`" + name + value + "`").collect(Collectors.joining(", "));
        return "| " + names.replace("|", "\\|") + " | " + option.description + " |\n";
    }
}
