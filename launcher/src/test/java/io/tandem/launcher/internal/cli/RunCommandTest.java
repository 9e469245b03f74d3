package io.tandem.launcher.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.ParseResult;

class RunCommandTest {
    private static ParseResult parse(String line) {
        return TandemCommand.commandLine("run").parseArgs(line.split(" ")).subcommand();
    }

    private static RunCommand command(ParseResult parsed) {
        return (RunCommand) parsed.commandSpec().userObject();
    }

    @Test
    void allThatFollowsTheProgramsNameIsThePrograms() {
        for (String program : new String[] {"Main", "App.java", "-jar app.jar"}) {
            ParseResult parsed = parse("run -np 2 " + program + " -n 3 --help -- -Dx=y @file run");
            assertThat(parsed.matchedOptionValue("-n", 0)).isEqualTo(2);
            assertThat(parsed.isUsageHelpRequested()).isFalse();
            assertThat(command(parsed).arguments).containsExactly("-n", "3", "--help", "--", "-Dx=y", "@file", "run");
        }
    }

    @Test
    void jvmOptionsMixWithTheLaunchersAndKeepTheirOrder() {
        ParseResult parsed =
                parse("run -Xmx1g --timeout=5 -Da=b=c --tag-output --add-modules m -x V=-Dx -ea:p... Main");
        assertThat(command(parsed).jvmOptions).containsExactly("-Xmx1g", "-Da=b=c", "--add-modules=m", "-ea:p...");
        assertThat(parsed.matchedOptionValue("--timeout", 0.0)).isEqualTo(5.0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-n 0 Main | -n must be from 1 to 16384, not 0",
                "-n many Main | 'many' is not an int",
                "--transport udp Main | [auto, shm, tcp]",
                "--timeout NaN Main | --timeout must be above 0",
                "--cpus-per-rank 0 Main | at least 1",
                "-H a --hostfile f Main | not both",
                "-x =1 Main | needs a variable's name",
                "-hostfile f Main | --hostfile",
                "-n 2 | name a program",
                "app.jar | -jar before it"
            },
            quoteCharacter = '"')
    void aBadLineIsRefusedWithTheCause(String line, String cause) {
        StringWriter err = new StringWriter();
        assertThat(TandemCommand.commandLine("run").setErr(new PrintWriter(err)).execute(("run " + line).split(" ")))
                .isEqualTo(2);
        assertThat(err.toString()).startsWith("tandem: ").contains(cause).doesNotContain("Exception");
    }
}
