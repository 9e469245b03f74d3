package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each job here may use cores 0 and 1. */
@Tag("long")
class ResourcesTest {
    @BeforeAll
    static void needsTwoCores() {
        assumeTrue(Command.of("taskset", "-c", "0,1", "nproc").run().stdout().equals("2\n"), "needs cores 0 and 1");
    }

    private static Outcome describe(Object... options) {
        return tandemRun(Programs.Describe.class, options)
                .under("taskset", "-c", "0,1")
                .run();
    }

    private static List<String> facts(Outcome outcome, String prefix) {
        String line = outcome.stdout()
                .lines()
                .filter(each -> each.startsWith(prefix))
                .findFirst()
                .orElseThrow();
        return List.of(line.substring(prefix.length()).split(";"));
    }

    private static List<String> threads(List<String> facts) {
        return facts.subList(facts.indexOf("oversubscribed=false") + 1, facts.size());
    }

    @Test
    void everyThreadOfABoundRankIsOnItsCore() {
        Outcome outcome = describe("--bind-to", "core", "--report-bindings", "--tag-output")
                .succeeded();
        assertThat(outcome.stderrLines()).hasSize(2);
        for (int rank = 0; rank < 2; rank++) {
            String core = "=" + rank;
            assertThat(outcome.stderrLines().get(rank))
                    .matches("tandem: rank %d on .* is bound to core %d".formatted(rank, rank));
            assertThat(threads(facts(outcome, "[" + rank + "] ")))
                    .isNotEmpty()
                    .allMatch(thread -> thread.endsWith(core));
        }
    }

    @Test
    void aDedicatedThreadHasACoreToItself() {
        Outcome outcome =
                describe("--cpus-per-rank", 2, "--progress", "dedicated").succeeded();
        assertThat(outcome.stderr()).isEmpty();
        List<String> threads = threads(facts(outcome, ""));
        assertThat(threads).contains("main=0");
        assertThat(threads)
                .filteredOn(thread -> thread.endsWith("=1"))
                .singleElement()
                .asString()
                .startsWith("tandem");
    }

    @Test
    void bindingMoreRanksThanCoresIsRefused() {
        Outcome outcome = describe("-n", 3, "--bind-to", "core");
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stderrLines()).singleElement().asString().contains("cores 0,1", "--oversubscribe");
    }

    @Test
    void ranksDivideTheDefaultHeapUnlessTheUserSetsIt() {
        assertThat(facts(describe("-n", 4, "-XX:MaxRAM=8g", "-XX:+UseG1GC").succeeded(), ""))
                .contains("size=4", "heapMiB=512", "oversubscribed=true");
        assertThat(facts(describe("-n", 1, "-Xmx128m", "-XX:+UseG1GC").succeeded(), ""))
                .contains("heapMiB=128");
    }
}
