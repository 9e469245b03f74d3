package io.tandem.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.internal.drive.Patience;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoresTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        # ranks | own cores | binding | its list | the step's cores | one each | one to spare
        2 | 1 | mask_cpu:       | 0x1,0x2                  | 2 | true  | false
        2 | 1 | cores,mask_cpu: | 0x1,0x100000000000000000 | 8 | true  | false
        2 | 2 | mask_cpu:       | 0x3,0xC                  | 4 | true  | true
        2 | 1 | mask_cpu:       | 0x1                      | 4 | false | false
        2 | 1 | map_cpu:        | 3,3,5                    | 4 | false | false
        2 | 1 | map_cpu:        | 3,5                      | 4 | true  | false
        2 | 1 | ''              | ''                       | 8 | true  | false
        2 | 1 | mask_cpu:       | nonsense                 | x | false | false
        3 | 1 | mask_cpu:       | 0x1,0x2                  | 8 | false | false
        """)
    void twoBoundTasksCountTheCoresOfBoth(
            int ranks, int ownCores, String type, String list, String ofStep, boolean oneEach, boolean oneToSpare) {
        Map<String, String> step = Map.of(
                "SLURM_STEP_ID",
                "0",
                "SLURM_STEP_NUM_TASKS",
                "4",
                "SLURM_GTIDS",
                "2,3",
                "SLURM_CPU_BIND_TYPE",
                type,
                "SLURM_CPU_BIND_LIST",
                list,
                "SLURM_CPUS_ON_NODE",
                ofStep);
        assertThat(Cores.of(Settings.of(step, null, null), ranks, ownCores)).isEqualTo(new Cores(oneEach, oneToSpare));
    }

    @Test
    void onlyARankThatSharesItsCoreSleepsSoonerForOtherHosts() {
        assertThat(new Cores(false, false).ofCaller(true, true)).isEqualTo(Patience.SHARED_CORE_AND_NETWORK);
        assertThat(new Cores(false, false).ofCaller(true, false)).isEqualTo(Patience.SHARED_CORE);
        assertThat(new Cores(true, false).ofCaller(true, true)).isEqualTo(Patience.OWN_CORE);
    }
}
