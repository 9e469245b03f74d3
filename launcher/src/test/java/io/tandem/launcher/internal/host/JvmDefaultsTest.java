package io.tandem.launcher.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JvmDefaultsTest {
    private static final long MEMORY_BYTES = 24_000_000_000L;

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
                new Binding(Binding.When.NEVER, 1, false),
                0,
                0,
                List.of());
    }

    @Test
    void heapAndCollectorThreadsAreDividedAmongTheRanks() {
        assertThat(JvmDefaults.of(fourRanks(), 3, MEMORY_BYTES, Map.of()))
                .contains("-XX:MaxRAMPercentage=6.25", "-XX:ParallelGCThreads=3")
                .doesNotContain("-XX:+UseSerialGC");
        assertThat(JvmDefaults.of(fourRanks(), 1, MEMORY_BYTES, Map.of()))
                .contains("-XX:+UseSerialGC", "-XX:+UseCountedLoopSafepoints");
    }

    @Test
    void aProgramForMpjExpressKeepsTheUsualYoungGeneration() {
        assertThat(JvmDefaults.of(fourRanks(), 1, MEMORY_BYTES, Map.of())).contains("-XX:NewSize=16m");
        assertThat(JvmDefaults.of(fourRanks("-Dtandem.dialect=mpj"), 1, MEMORY_BYTES, Map.of()))
                .noneMatch(flag -> flag.contains("NewSize"));
    }

    @Test
    void directBuffersKeepTheLimitOfAnUndividedHeap() {
        assertThat(JvmDefaults.of(fourRanks(), 1, MEMORY_BYTES, Map.of()))
                .contains("-XX:MaxDirectMemorySize=6000000000");
        for (String own : List.of("-XX:MaxDirectMemorySize=1g", "-Xmx20g")) {
            assertThat(JvmDefaults.of(fourRanks(), 1, MEMORY_BYTES, Map.of("JAVA_TOOL_OPTIONS", own)))
                    .noneMatch(flag -> flag.contains("MaxDirectMemorySize"));
        }
    }

    @Test
    void aHeapWithoutCompressedPointersGetsNoStartupCache() {
        double large = 40e9;
        assertThat(JvmDefaults.suitCache(List.of("-ea", "-Xms1g"), MEMORY_BYTES))
                .isTrue();
        assertThat(JvmDefaults.suitCache(List.of("-Xmx31G"), large)).isTrue();
        assertThat(JvmDefaults.suitCache(List.of("-Xms1g"), large)).isFalse();
        assertThat(List.of(
                        "-Xmx32g",
                        "-Xmx32768M",
                        "-Xmx40000000000",
                        "-Xmx1t",
                        "-Xms40g",
                        "-Xmx0x10G",
                        "-XX:MaxRAMPercentage=90",
                        "-XX:+UseZGC"))
                .noneMatch(option -> JvmDefaults.suitCache(List.of(option), MEMORY_BYTES));
    }

    @Test
    void whatTheUserHasChosenIsLeftAlone() {
        assertThat(JvmDefaults.of(fourRanks("-XX:+UseZGC"), 1, MEMORY_BYTES, Map.of()))
                .doesNotContain("-XX:+UseSerialGC");
        assertThat(JvmDefaults.of(
                        fourRanks(),
                        1,
                        MEMORY_BYTES,
                        Map.of("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -XX:MaxRAMPercentage=9")))
                .contains("-XX:-UsePerfData", "-XX:ParallelGCThreads=1")
                .noneMatch(flag -> flag.contains("UseSerialGC") || flag.contains("MaxRAMPercentage"));
    }
}
