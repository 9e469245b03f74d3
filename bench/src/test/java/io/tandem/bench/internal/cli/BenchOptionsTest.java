package io.tandem.bench.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.bench.internal.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

class BenchOptionsTest {
    @ParameterizedTest
    @CsvSource({"1,1", "4096B,4096", "64k,65536", "64KiB,65536", "4M,4194304", "1g,1073741824"})
    void sizesAreReadAsUsersTypeThem(String text, long bytes) {
        assertThat(LocalCommand.parse("latency --size " + text)
                        .benchmarks()
                        .getFirst()
                        .sizes())
                .isEqualTo(new Sizes(bytes, bytes));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        pingpong | choose one of latency, bandwidth
        latency --size 0 | not a size from 1 to 1g
        latency --size 1025m | not a size from 1 to 1g
        latency --size 99999999999999999999 | not a size from 1 to 1g
        latency --size 4MB | where k is 1024
        latency --min-size 2k --max-size 1k | (2048) is above --max-size (1024)
        latency --size 8 --max-size 16 | not both
        cannon --size 2048 | --max-order
        latency --seconds NaN | --seconds must be from 0
        latency --warm-up -1 | --warm-up must be from 0
        latency --memory stack | is not pool, direct or heap
        cannon --repeat 0 | --repeat must be from 1
        cannon --threads 0 | --threads must be from 1
        cannon --max-order 0 | --max-order must be from 1
        latency --html . | is a directory
        latency --html missing/report.html | there is no directory
        """)
    void badOptionsAreRefusedBeforeAnyJob(String words, String cause) {
        assertThatThrownBy(() -> LocalCommand.parse(words))
                .isInstanceOf(ParameterException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void manualNamesEveryOptionAndBenchmark() throws IOException {
        String manual = Files.readString(Path.of("../docs/benchmarks.md"));
        new CommandLine(new BenchOptions())
                .getCommandSpec()
                .options()
                .forEach(option -> assertThat(manual).contains("`" + option.longestName() + "`"));
        new BenchOptions.Names().forEach(name -> assertThat(manual).contains("`" + name + "`"));
    }
}
