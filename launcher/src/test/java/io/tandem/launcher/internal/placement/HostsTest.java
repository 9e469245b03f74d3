package io.tandem.launcher.internal.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostsTest {
    private static final ThisHost HERE = new ThisHost(List.of("login.example.org"), Set.of(), false);

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("hosts"), text);
    }

    @Test
    void eachMentionInAListIsOneSlot() {
        assertThat(Hosts.ofList("h1,h2:3, h1,H1", HERE).entries())
                .containsExactly(HostEntry.of("h1", 3), HostEntry.of("h2", 3));
        assertThatThrownBy(() -> Hosts.ofList("h1,,h2", HERE)).hasMessageStartingWith("--host: '' is not a host");
    }

    @Test
    void aLineWithoutACountIsOneSlotOnlyInAFileWhereANameRepeats() throws IOException {
        assertThat(Hosts.ofFile(file("h1\nh2\nh1\nh3:4"), HERE).entries())
                .containsExactly(HostEntry.of("h1", 2), HostEntry.of("h2", 1), HostEntry.of("h3", 4));
        assertThat(Hosts.ofFile(file("h1\nh3:4"), HERE).entries())
                .containsExactly(HostEntry.uncounted("h1"), HostEntry.of("h3", 4));
    }

    @Test
    void allNamesOfThisHostAreOneHostButAnotherUsersIsNot() {
        assertThat(Hosts.ofList("localhost,h1,login,127.0.0.1,login.example.org,someone-else@login", HERE)
                        .entries())
                .containsExactly(
                        HostEntry.of("localhost", 4), HostEntry.of("h1", 1), HostEntry.of("someone-else@login", 1));
    }

    @Test
    void slurmGivesRangesOfHostsAndRepeatedCounts() {
        Map<String, String> slurm = Map.of(
                "SLURM_JOB_NODELIST", "n[09-10,12],gpu1",
                "SLURM_TASKS_PER_NODE", "2(x3),1",
                "SLURM_JOB_CPUS_PER_NODE", "8(x4)");
        assertThat(Hosts.ofEnvironment(slurm, HERE).entries())
                .containsExactly(
                        HostEntry.of("n09", 2),
                        HostEntry.of("n10", 2),
                        HostEntry.of("n12", 2),
                        HostEntry.of("gpu1", 1));
    }

    @Test
    void slurmCountsThatDoNotFitTheHostsAreRefused() {
        Map<String, String> slurm = Map.of("SLURM_JOB_NODELIST", "n[1-3]", "SLURM_TASKS_PER_NODE", "2(x2)");
        assertThatThrownBy(() -> Hosts.ofEnvironment(slurm, HERE)).hasMessageContainingAll("'2(x2)'", "3 hosts");
    }

    @Test
    void aStepOnFewerNodesLeavesTheJobsCores() {
        Map<String, String> slurm = Map.of(
                "SLURM_JOB_NODELIST", "n[1-2]",
                "SLURM_JOB_CPUS_PER_NODE", "8(x2)",
                "SLURM_STEP_ID", "0",
                "SLURM_STEP_NODELIST", "n1",
                "SLURM_TASKS_PER_NODE", "1");
        assertThat(Hosts.ofEnvironment(slurm, HERE).entries())
                .containsExactly(HostEntry.of("n1", 8), HostEntry.of("n2", 8));
    }

    @Test
    void onlyABatchScriptStartsTheRanksOfItsOwnNodeItself() {
        ThisHost inStep = new ThisHost(List.of("n1"), Set.of("n1", "n2"), false);
        assertThat(new ThisHost(List.of("n1"), Set.of("n1", "n2"), true).is(HostEntry.of("n1", 1)))
                .isTrue();
        assertThat(inStep.is(HostEntry.of("n1", 1))).isFalse();
        assertThat(inStep.is(HostEntry.of("localhost", 1))).isTrue();
        assertThat(inStep.slurmNode(HostEntry.of("n2.example.org", 1))).contains("n2");
        assertThat(inStep.slurmNode(HostEntry.of("someone-else@n2", 1))).isEmpty();
        assertThat(inStep.slurmNode(HostEntry.of("n3", 1))).isEmpty();
    }

    @Test
    void eachLineOfAPbsNodeFileIsOneSlot() throws IOException {
        assertThat(Hosts.ofEnvironment(Map.of("PBS_NODEFILE", file("n1\nn2\n").toString()), HERE)
                        .entries())
                .containsExactly(HostEntry.of("n1", 1), HostEntry.of("n2", 1));
    }
}
