package io.tandem.internal.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs {@link PoolProbe} with a {@code /dev/shm} and a lock limit of its own. Its user namespace also takes away root's
 * right to ignore that limit. The output includes standard error, so a warning fails a test.
 */
@EnabledOnOs(OS.LINUX)
class ScarceMemoryTest {
    private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

    @TempDir
    private Path directory;

    @Test
    void withoutNativeAccessNothingIsLockedAndNothingWarns() throws Exception {
        assertThat(probe(shm("16m"))).isEqualTo("shared 8 private 0 fallbacks 0 locked 0 kernel-locked 0 then 0");
    }

    @Test
    void aLowLockLimitLeavesTheRestUnlocked() throws Exception {
        assertThat(probe(shm("16m") + lockLimit(2), NATIVE_ACCESS))
                .isEqualTo("shared 8 private 0 fallbacks 0 locked 2 kernel-locked 2 then 0");
    }

    @Test
    void aTinyDevShmGivesWayToPrivateMemoryWhichIsLockedToo() throws Exception {
        assertThat(probe(shm("3500k") + lockLimit(5), NATIVE_ACCESS))
                .isEqualTo("shared 3 private 5 fallbacks 5 locked 5 kernel-locked 5 then 0");
    }

    @Test
    void aFullDevShmAndNoRightToLockStillLendEverything() throws Exception {
        assertThat(probe(shm("1m") + " && head -c 1048576 /dev/zero > /dev/shm/full" + lockLimit(0), NATIVE_ACCESS))
                .isEqualTo("shared 0 private 8 fallbacks 8 locked 0 kernel-locked 0 then 0");
    }

    private static String shm(String size) {
        return "mount -t tmpfs -o size=" + size + " tmpfs /dev/shm";
    }

    private static String lockLimit(int mebibytes) {
        return " && prlimit --pid $$ --memlock=" + (mebibytes << 20);
    }

    private String probe(String setUp, String... jvmOptions) throws IOException, InterruptedException {
        assumeTrue(run(setUp, List.of("true")) == 0, "this machine forbids the set-up: " + output());
        List<String> java = new ArrayList<>();
        java.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        java.addAll(List.of(jvmOptions));
        java.addAll(List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                PoolProbe.class.getName()));
        assertThat(run(setUp, java)).as(output()).isZero();
        return output();
    }

    private int run(String setUp, List<String> program) throws IOException, InterruptedException {
        // By way of env, a missing unshare is an exit code like any other refusal.
        List<String> command =
                new ArrayList<>(List.of("env", "unshare", "-Urm", "sh", "-c", setUp + " && exec \"$@\"", "sh"));
        command.addAll(program);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("output").toFile());
        // The JVM announces each of these on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        try {
            return process.waitFor();
        } finally {
            process.destroyForcibly();
        }
    }

    private String output() throws IOException {
        return Files.readString(directory.resolve("output"));
    }
}
