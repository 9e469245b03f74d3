package io.tandem.launcher.internal.insight;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.internal.news.Cost;
import io.tandem.internal.news.TraceEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InsightsTest {
    private final List<String> said = new ArrayList<>();

    @Test
    void ranksThatNeverReportedAreNamedAndDoNotLowerTheMeans() {
        Insights insights = new Insights(true, null);
        insights.told(0, Cost.TOPIC, Cost.encode(List.of(new Cost("recv", 2, 100, 25, 6_000_000, 2_000_000, 0))));
        insights.report(4, said::add);
        assertThat(said.getFirst()).startsWith("no profile from ranks 1-3");
        assertThat(said.getLast()).containsPattern("recv +2 +100 +8.00 +6.00 +2.00 +0.00 +25% +rank 0: 8.00");
    }

    @Test
    void anEarlierJobsTraceIsNotLeftToPassForThisOnes(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("trace.json"), "earlier");
        new Insights(false, file).report(2, said::add);
        assertThat(said).singleElement().asString().startsWith("no trace from ranks 0-1");
        assertThat(file).content().contains("\"traceEvents\":[]");
    }

    @Test
    void theTrackOfAThreadWithoutANameShowsItsId(@TempDir Path folder) {
        Path file = folder.resolve("trace.json");
        Insights insights = new Insights(false, file);
        TraceEvent unnamed = new TraceEvent(TraceEvent.Type.THREAD, "", 42, 0, 0, 0, 0, 0, 0);
        insights.told(0, TraceEvent.TOPIC, TraceEvent.encode(List.of(unnamed)));
        insights.report(1, said::add);
        assertThat(file).content().contains("\"thread #42\"");
    }
}
