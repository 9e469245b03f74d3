package io.tandem.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class SparkTest {
    private static final Path EXAMPLE = Command.CHECKOUT.resolve("examples/src/spark");
    private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");

    @Test
    void theTasksOfABarrierStageMakeAnAllreduce(@TempDir Path folder) throws IOException {
        Path spark = folder.resolve("spark.txt");
        Command.of("mvn", "-B", "-q", "dependency:build-classpath", "-Dmdep.outputFile=" + spark)
                .in(EXAMPLE)
                .deadline(Duration.ofMinutes(10))
                .run()
                .succeeded();
        String tandem = Command.tandem("classpath").run().succeeded().stdout().strip();
        String classPath = String.join(File.pathSeparator, folder.toString(), Files.readString(spark), tandem);
        Command.of(JDK.resolve("javac"), "-cp", classPath, "-d", folder, EXAMPLE.resolve("SparkAllreduce.java"))
                .run()
                .succeeded();
        Command job = Command.of(JDK.resolve("java"), "-cp", classPath)
                .with("-Dspark.master=local[3]", "-Dspark.driver.host=127.0.0.1", "-Dspark.ui.enabled=false")
                .with("-Dspark.local.dir=" + folder, "SparkAllreduce")
                .variable("SPARK_LOCAL_IP", "127.0.0.1")
                .variable("SPARK_LOCAL_HOSTNAME", "localhost")
                .deadline(Duration.ofMinutes(3));
        assertThat(job.run().succeeded().stdout().lines())
                .containsExactly("rank 0 has 561 of 5050", "rank 1 has 1650 of 5050", "rank 2 has 2839 of 5050");
    }
}
