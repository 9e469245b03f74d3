package io.tandem.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.internal.job.environment.TaskZero;
import io.tandem.internal.job.environment.Variables;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The nodes are named by addresses, so that nothing is looked up. */
class TaskZeroTest {
    private static final int PATIENT_RANK = 1_000_000;
    private static final String LAYOUT = """
        Job step layout:
        \t12 tasks, 3 nodes (127.0.0.[1-3])

        \tNode 0 (127.0.0.1), 2 task(s): 10 1\s
        \tNode 1 (127.0.0.2), 1 task(s): 20\s
        \tNode 2 (127.0.0.3), 2 task(s): 0 3\s
        """;

    private final List<List<String>> asked = new ArrayList<>();

    private TaskZero search(String ownNode, String ownTasks, String answer) {
        Variables step = new Variables(Map.of(
                "SLURM_JOB_ID", "77",
                "SLURM_STEP_ID", "2",
                "SLURM_STEP_NODELIST", "127.0.0.[1-3]",
                "SLURMD_NODENAME", ownNode,
                "SLURM_GTIDS", ownTasks));
        return new TaskZero(step, PATIENT_RANK, command -> {
            asked.add(command);
            return answer;
        });
    }

    @Test
    void theFirstNodeIsTriedWithoutAskingSlurm() throws UnknownHostException {
        TaskZero search = search("127.0.0.2", "20", LAYOUT);
        assertThat(search.next().getHostAddress()).isEqualTo("127.0.0.1");
        assertThat(search.isUnsure()).isTrue();
        assertThat(asked).isEmpty();
    }

    @Test
    void aNeighbourOfTaskZeroNeedsNoName() throws UnknownHostException {
        TaskZero search = search("nameless", "0,3", LAYOUT);
        assertThat(search.next().isLoopbackAddress()).isTrue();
        assertThat(search.describe(7000)).isEqualTo("nameless:7000");
        assertThat(asked).isEmpty();
    }

    @Test
    void theFirstNodeAsksOnceIfItLacksTaskZero() throws UnknownHostException {
        TaskZero search = search("127.0.0.1", "10,1", LAYOUT);
        assertThat(List.of(search.next(), search.next()))
                .allMatch(address -> address.getHostAddress().equals("127.0.0.3"));
        assertThat(search.isUnsure()).isFalse();
        assertThat(asked).containsExactly(List.of("sattach", "--layout", "77.2"));
    }

    @Test
    void withoutSlurmsCommandsEachNodeIsTriedInTurn() throws UnknownHostException {
        TaskZero search = search("127.0.0.1", "10,1", "");
        assertThat(List.of(search.next(), search.next(), search.next(), search.next()))
                .map(address -> address.getAddress()[3] + 0)
                .containsExactly(1, 2, 3, 1);
        assertThat(search.describe(7000)).contains("any node of step 77.2", "sattach");
    }
}
