package io.tandem.launcher.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.launcher.internal.host.Binding;
import io.tandem.launcher.internal.job.JobSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

class RunCommandTest {
    static final class OtherCommand {
        @Mixin
        LaunchMixin launch = new LaunchMixin();
    }

    private static RunLine parse(String line) {
        return RunLine.parse(List.of(line.split(" ")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Main", "App.java", "-jar app.jar", "-p mods -m app/example.Main"})
    void allThatFollowsTheProgramsNameIsThePrograms(String program) {
        RunLine line = parse("-np 2 " + program + " -n 3 --help -- -Dx=y @file run");
        assertThat(line.options().settings(Map.of()).placement().ranks()).hasValue(2);
        assertThat(line.question()).isNull();
        assertThat(line.arguments()).containsExactly("-n", "3", "--help", "--", "-Dx=y", "@file", "run");
    }

    @Test
    void aLoneColonBeginsTheNextProgramUnlessItIsEscapedOrSpawned() {
        String words = "-n 2 A a:b \\: :: \\\\: : -Dx=y -jar b.jar -n : C";
        List<RunLine> lines = RunLine.parseAll(List.of(words.split(" ")));
        assertThat(lines).extracting(RunLine::name).containsExactly("A", null, "C");
        assertThat(lines.get(0).arguments()).containsExactly("a:b", ":", "::", "\\:");
        assertThat(lines.get(1).arguments()).containsExactly("-n");
        assertThat(lines.get(1).jvmOptions()).containsExactly("-Dx=y");
        assertThat(parse("A : B").arguments()).containsExactly(":", "B");
    }

    @Test
    void jvmOptionsMixWithTheLaunchersAndKeepTheirOrder() {
        RunLine line = parse("-Xmx1g --timeout=5 -Da=b=c --tag-output --add-modules m -x V=-Dx -ea:p... Main");
        assertThat(line.jvmOptions()).containsExactly("-Xmx1g", "-Da=b=c", "--add-modules=m", "-ea:p...");
        assertThat(line.options().settings(Map.of()).timeout()).isEqualTo(Duration.ofSeconds(5));
    }

    @Test
    void graceAndTrustReachTheRanksFromOptionsOrVariables() {
        Map<String, String> both = Map.of("TANDEM_GRACE", "2.5", "TANDEM_TRUSTED_NETWORK", "1");
        assertThat(parse("--grace 2.5 --trusted-network Main")
                        .options()
                        .settings(Map.of("TANDEM_GRACE", "7"))
                        .variables())
                .containsAllEntriesOf(both);
        assertThat(parse("Main").options().settings(both).variables()).containsAllEntriesOf(both);
        assertThatThrownBy(() -> parse("--grace 1m Main").options().settings(Map.of()))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--grace is \"1m\"");
    }

    @Test
    void ranksGetTandemsVariablesThoseNamedAndThoseOfOptions() {
        Map<String, String> environment = Map.of(
                "TANDEM_PROGRESS", "async", "TANDEM_POOL_LIMIT", "1g", "TANDEM_SECRET_FILE", "f", "A", "1", "B", "2");
        assertThat(parse("--progress CALLER -x A -x C= Main")
                        .options()
                        .settings(environment)
                        .variables())
                .isEqualTo(Map.of(
                        "TANDEM_PROGRESS",
                        "caller",
                        "TANDEM_POOL_LIMIT",
                        "1g",
                        "A",
                        "1",
                        "C",
                        "",
                        "TANDEM_PROFILE",
                        "false",
                        "TANDEM_TRACE",
                        "false"));
    }

    @Test
    void theOtherCommandsReadLaunchOptionsAsRunDoes() {
        String options = "-np 3 -H a:2 -H b:2 --map-by=node --oversubscribe -x A=1,2 -x B=3 --wdir d --cpus-per-rank 2";
        LaunchMixin mixin = CommandLine.populateCommand(new OtherCommand(), options.split(" ")).launch;
        JobSettings settings = parse(options).options().settings(Map.of());
        assertThat(mixin.options().settings(Map.of())).isEqualTo(settings);
        assertThat(settings.binding().when()).isEqualTo(Binding.When.ALWAYS);
    }

    @ParameterizedTest
    @CsvSource({
        "-n 1, IF_FULL",
        "--bind-to core, ALWAYS",
        "--cpus-per-rank 1, ALWAYS",
        "--bind-to none, NEVER",
        "--bind-to none --cpus-per-rank 1, NEVER"
    })
    void bindToDecidesWhenRanksAreBoundAndCpusPerRankImpliesIt(String options, Binding.When when) {
        assertThat(parse(options).options().settings(Map.of()).binding().when()).isEqualTo(when);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-n 0 Main | -n must be from 1 to 16384, not '0'",
                "-n many Main | not 'many'",
                "-n 2 -np 3 Main | -n is given twice",
                "--wdir -n 2 Main | --wdir needs a value",
                "--transport udp Main | auto or shm or tcp",
                "--timeout NaN Main | seconds above 0",
                "--oversubscribe=false Main | should be specified without 'false'",
                "--add-opens -n 2 Main | --add-opens needs a value",
                "-jar | -jar needs a value",
                "--debug 0:70000 Main | --debug needs RANK or RANK:PORT",
                "Main : | no program follows the colon",
                "Main : --timeout 5 Other | --timeout holds for the whole job",
                "-n 16384 Main : Other | not '16385'",
                "-H a --hostfile f Main | not both",
                "-x =1 Main | needs a variable's name",
                "-hostfile f Main | did you mean --hostfile",
                "-n 2 | name a program",
                "app.jar | -jar before it"
            },
            quoteCharacter = '"')
    void aBadLineIsRefusedWithTheCause(String line, String cause) {
        assertThatThrownBy(() -> RunCommand.run(RunLine.parseAll(List.of(line.split(" ")))))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(cause);
    }
}
