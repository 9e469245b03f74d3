package io.tandem.internal.job;

import static io.tandem.internal.job.Jobs.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tandem.internal.job.environment.Endpoint;
import io.tandem.internal.job.environment.Place;
import io.tandem.internal.job.environment.PortRange;
import io.tandem.internal.job.environment.Slurm;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.link.JoinSettings;
import io.tandem.internal.job.proof.Secret;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final Map<String, String> PLAIN = Map.of(
            "TANDEM_RANK", "1", "TANDEM_SIZE", "4", "TANDEM_COORDINATOR", "localhost:7000", "TANDEM_SECRET", "s3cret");
    private static final Map<String, String> BATCH_SCRIPT =
            Map.of("SLURM_JOB_ID", "77", "SLURM_PROCID", "0", "SLURM_NTASKS", "16", "SLURM_JOB_NODELIST", "n[01-08]");
    private static final Map<String, String> STEP = with(
            BATCH_SCRIPT,
            "SLURM_STEP_ID",
            "2",
            "SLURM_PROCID",
            "5",
            "SLURM_STEP_NUM_TASKS",
            "6",
            "SLURM_STEP_NODELIST",
            "n[03-04,07]",
            "TANDEM_SECRET",
            "s3cret");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "TANDEM_RANK, 4",
        "TANDEM_RANK, -1",
        "TANDEM_RANK, one",
        "TANDEM_SIZE, 0",
        "TANDEM_SIZE, 16385",
        "TANDEM_SIZE, 99999999999",
        "TANDEM_COORDINATOR, localhost",
        "TANDEM_COORDINATOR, :7000",
        "TANDEM_COORDINATOR, localhost:0",
        "TANDEM_COORDINATOR, localhost:65536",
        "TANDEM_COORDINATOR, tcp://localhost:7000",
        "TANDEM_JOIN_TIMEOUT, 0",
        "TANDEM_JOIN_TIMEOUT, -1",
        "TANDEM_JOIN_TIMEOUT, 1d",
        "TANDEM_JOIN_TIMEOUT, NaN",
        "TANDEM_JOIN_TIMEOUT, '1,5'",
        "TANDEM_PORT_RANGE, 9-8",
        "TANDEM_PORT_RANGE, 0-8",
        "TANDEM_PORT_RANGE, 1-65536",
        "TANDEM_PORT_RANGE, 5000:5010",
        "TANDEM_INTERFACE, no-such-card",
        "TANDEM_INTERFACE, 127.0.0.0/33",
        "TANDEM_INTERFACE, lo/8",
        "TANDEM_INTERFACE, 203.0.113.77/32"
    })
    void aMalformedSettingIsNamedWithItsValue(String name, String value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Job.join(with(PLAIN, name, value)))
                .withMessageStartingWith(name + " is \"" + value + "\", but must be ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TANDEM_RANK", "TANDEM_SIZE", "TANDEM_COORDINATOR", "TANDEM_SECRET"})
    void aMissingSettingIsNamed(String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Job.join(with(PLAIN, name, "")))
                .withMessageStartingWith(name + " is not set");
    }

    @Test
    void valuesMayHaveSpaceRoundThem() {
        JoinSettings settings = read(with(
                PLAIN,
                "TANDEM_RANK",
                " 3\r",
                "TANDEM_COORDINATOR",
                "[::1]:7000 ",
                "TANDEM_JOIN_TIMEOUT",
                "2.5\n",
                "TANDEM_PORT_RANGE",
                "5000 - 5010"));

        assertThat(settings.rank()).isEqualTo(3);
        assertThat(settings.coordinator()).isEqualTo(new Endpoint("::1", 7000)).hasToString("[::1]:7000");
        assertThat(settings.timeoutMs()).isEqualTo(2500);
        assertThat(settings.ports()).isEqualTo(new PortRange(5000, 5010));
        assertThat(read(PLAIN).timeoutMs()).isEqualTo(60_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3cret", "s3cret\n", "s3cret\r\n", "\uFEFFs3cret \r\n\r\n"})
    void aSecretFileMeansTheSameHoweverItWasSaved(String content) throws Exception {
        Path file = Files.writeString(folder.resolve("secret"), content, UTF_8);

        Secret fromFile = read(with(PLAIN, "TANDEM_SECRET", "", "TANDEM_SECRET_FILE", file.toString()))
                .security()
                .secret;

        assertThat(fromFile.sign(new byte[1]))
                .isEqualTo(read(PLAIN).security().secret.sign(new byte[1]));
    }

    @Test
    void aSecretFileThatIsMissingBlankOrEndlessIsRefused() throws Exception {
        Path blank = Files.writeString(folder.resolve("blank"), "\n");
        for (Path file : new Path[] {folder.resolve("missing"), blank, Path.of("/dev/zero")}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> read(with(PLAIN, "TANDEM_SECRET", "", "TANDEM_SECRET_FILE", file.toString())))
                    .withMessageContainingAll("TANDEM_SECRET_FILE", file.toString());
        }
    }

    @Test
    void aSlurmStepGivesRankSizeAndCoordinator() {
        JoinSettings settings = read(STEP);

        assertThat(new Place(settings.rank(), settings.size())).isEqualTo(new Place(5, 6));
        assertThat(settings.coordinator().host()).isEqualTo("n03");
        assertThat(settings.coordinator().port())
                .isBetween(20_000, 29_999)
                .isNotEqualTo(
                        read(with(STEP, "SLURM_STEP_ID", "3")).coordinator().port());
        assertThat(read(with(STEP, "TANDEM_COORDINATOR", ":7000")).coordinator())
                .hasToString("n03:7000");
        assertThat(read(with(STEP, "TANDEM_PORT_RANGE", "5000-5010")).coordinator())
                .hasToString("n03:5000");
    }

    @Test
    void aBatchScriptOrAnInteractiveShellIsNoStep() {
        assertThat(Job.join(BATCH_SCRIPT).size()).isOne();
        assertThat(Job.join(with(STEP, "SLURM_STEP_ID", "4294967290")).size()).isOne();
    }

    @Test
    void anIndexedKubernetesJobGivesTheRank() {
        assertThat(read(with(PLAIN, "TANDEM_RANK", "", "JOB_COMPLETION_INDEX", "3"))
                        .rank())
                .isEqualTo(3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Job.join(Map.of("JOB_COMPLETION_INDEX", "3")))
                .withMessageStartingWith("TANDEM_SIZE is not set");
    }

    @Test
    void tandemsOwnVariablesWin() {
        JoinSettings settings = read(with(
                STEP,
                "JOB_COMPLETION_INDEX",
                "3",
                "TANDEM_RANK",
                "1",
                "TANDEM_SIZE",
                "2",
                "TANDEM_COORDINATOR",
                "login:7000"));

        assertThat(new Place(settings.rank(), settings.size())).isEqualTo(new Place(1, 2));
        assertThat(settings.coordinator()).hasToString("login:7000");
        assertThat(Job.join(with(STEP, "TANDEM_SIZE", "1")).size()).isOne();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "h1 | h1",
                "n[01-03,07],m1 | n01 n02 n03 n07 m1",
                "n[8-10] | n8 n9 n10",
                "n[099-100]-ib | n099-ib n100-ib",
                "r[1-2]g[5,7] | r1g5 r1g7 r2g5 r2g7"
            })
    void slurmsNodeListsExpand(String list, String hosts) {
        assertThat(String.join(" ", Slurm.hosts(list))).isEqualTo(hosts);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "n[1-", "n1]", "n[3-1]", "n[a-b]", "n[]", "a,,b", "n[0-2000000000]"})
    void aMalformedNodeListIsQuoted(String list) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Slurm.hosts(list))
                .withMessageContaining("\"" + list + "\"");
    }

    private static JoinSettings read(Map<String, String> environment) {
        Variables variables = new Variables(environment);
        return JoinSettings.from(variables, Place.from(variables));
    }
}
