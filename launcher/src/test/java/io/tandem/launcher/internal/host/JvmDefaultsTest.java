package io.tandem.launcher.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JvmDefaultsTest {
    private static Order fourRanks(String... jvmOptions) {
        return new Order(
                "job",
                List.of(0, 1, 2, 3),
                Map.of(),
                List.of(jvmOptions),
                List.of("tandem.jar"),
                List.of("Main"),
                25,
                ".",
                false,
                false,
                new Binding(Binding.When.NEVER, 1, false));
    }

    @Test
    void heapAndCollectorThreadsAreDividedAmongTheRanks() {
        assertThat(JvmDefaults.of(fourRanks(), 3, Map.of()))
                .contains("-XX:MaxRAMPercentage=6.25", "-XX:ParallelGCThreads=3")
                .doesNotContain("-XX:+UseSerialGC");
        assertThat(JvmDefaults.of(fourRanks(), 1, Map.of()))
                .contains("-XX:+UseSerialGC", "-XX:+UseCountedLoopSafepoints");
    }

    @Test
    void whatTheUserHasChosenIsLeftAlone() {
        assertThat(JvmDefaults.of(fourRanks("-XX:+UseZGC"), 1, Map.of())).doesNotContain("-XX:+UseSerialGC");
        assertThat(JvmDefaults.of(fourRanks(), 1, Map.of("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -XX:MaxRAMPercentage=9")))
                .contains("-XX:-UsePerfData", "-XX:ParallelGCThreads=1")
                .noneMatch(flag -> flag.contains("UseSerialGC") || flag.contains("MaxRAMPercentage"));
    }
}
