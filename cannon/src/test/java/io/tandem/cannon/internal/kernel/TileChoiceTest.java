package io.tandem.cannon.internal.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import io.tandem.cannon.Field;
import io.tandem.cannon.Precision;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.DoubleVector;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs each tile that this machine has instructions for, compiled, in a JVM that is limited to it. */
@Tag("long")
class TileChoiceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"-XX:MaxVectorSize=64, 512", "-XX:MaxVectorSize=32, 256", "-XX:UseAVX=1, 128", "-XX:UseAVX=0, 128"})
    void theWidestTileIsChosenAndCompilesToCodeThatAllocatesNothing(String limit, int bits) throws Exception {
        assumeTrue(bits <= DoubleVector.SPECIES_PREFERRED.vectorBitSize(), "this machine's vectors are narrower");
        // Only x86 has UseAVX, and elsewhere the narrowest vectors are asked for by size.
        String option = limit.contains("AVX") && !System.getProperty("os.arch").matches("amd64|x86_64")
                ? "-XX:MaxVectorSize=16"
                : limit;
        assertThat(probe("--add-modules=jdk.incubator.vector", option))
                .contains(bits + "-bit exact, 0 bytes")
                .doesNotContain("scalar");
    }

    @Test
    void withoutTheVectorModuleTheScalarTileRunsAfterOneWarning() throws Exception {
        assertThat(probe()).contains("scalar exact").containsOnlyOnce("--add-modules jdk.incubator.vector");
    }

    private String probe(String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Probe.class.getName()));
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            process.waitFor();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(output, UTF_8);
    }

    static final class Probe {
        private Probe() {}

        public static void main(String[] arguments) {
            try (Kernel first = new Kernel(1);
                    Kernel second = new Kernel(2)) {
                first.prepareFor(Precision.DOUBLE, 1e12);
                first.prepareFor(Precision.SINGLE, 1e12);
                boolean exact = Blocks.multipliesExactly(first, 23, 800, 450, Field.REAL, Field.REAL, true)
                        && Blocks.multipliesExactly(first, Precision.SINGLE, 9, 800, 50, Field.REAL, Field.REAL, true)
                        && Blocks.multipliesExactly(second, 31, 37, 41, Field.COMPLEX, Field.COMPLEX, false);
                System.out.println(first.name() + (exact ? " exact" : " wrong") + ", "
                        + (bytesAllocatedByOneCall(Tiles.BEST.forDouble())
                                + bytesAllocatedByOneCall(Tiles.BEST.forSingle()))
                        + " bytes");
            }
        }

        private static <A> long bytesAllocatedByOneCall(Tile<A> tile) {
            ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
            A numbers = tile.numbers.allocate((tile.rows + tile.columns) * Tile.A_STRIDE);
            long before = threads.getCurrentThreadAllocatedBytes();
            tile.multiply(Tile.MAX_DEPTH, numbers, numbers, numbers, 0);
            return threads.getCurrentThreadAllocatedBytes() - before;
        }
    }
}
