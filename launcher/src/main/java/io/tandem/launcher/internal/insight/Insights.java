package io.tandem.launcher.internal.insight;

import io.tandem.internal.news.Cost;
import io.tandem.internal.news.Ranks;
import io.tandem.internal.news.TraceEvent;
import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers what ranks tell as they close, and makes the profile and the trace that were asked for. */
public final class Insights {
    private final @Nullable Profile profile;
    private final @Nullable Path traceFile;
    private final ChromeTrace trace = new ChromeTrace();
    private final BitSet heardFrom = new BitSet();

    /** Refuses a trace file that cannot be written, before the job has run in vain. */
    public Insights(boolean profiles, @Nullable Path traceFile) {
        this.profile = profiles ? new Profile() : null;
        this.traceFile = traceFile;
        if (traceFile != null) {
            Path folder = traceFile.toAbsolutePath().getParent();
            if (Files.isDirectory(traceFile) || folder == null) {
                throw cannotWrite(traceFile, "it is a folder");
            }
            if (!Files.isDirectory(folder) || !Files.isWritable(Files.exists(traceFile) ? traceFile : folder)) {
                throw cannotWrite(traceFile, Files.isDirectory(folder) ? "permission denied" : "no such folder");
            }
        }
    }

    public synchronized void told(int rank, String topic, byte[] data) {
        heardFrom.set(rank);
        if (topic.equals(TraceEvent.TOPIC)) {
            trace.add(rank, TraceEvent.decode(data));
        } else if (profile != null && topic.equals(Cost.TOPIC)) {
            Cost.decode(data).forEach(cost -> profile.add(rank, cost));
        }
    }

    /** Prints the profile and writes the trace, once the job has ended. */
    public synchronized void report(int size, Consumer<String> say) {
        if (size == 0 || (profile == null && traceFile == null)) {
            return;
        }
        BitSet missing = new BitSet();
        missing.set(0, size);
        missing.andNot(heardFrom);
        if (!missing.isEmpty()) {
            String asked = profile == null ? "trace" : traceFile == null ? "profile" : "profile or trace";
            say.accept("no " + asked + " from " + Ranks.list(missing) + ": a rank reports when it closes its session");
        }
        if (profile != null && !heardFrom.isEmpty()) {
            say.accept(profile.table(heardFrom.cardinality()));
        }
        if (traceFile == null) {
            return;
        }
        try (Writer file = Files.newBufferedWriter(traceFile)) {
            trace.write(file);
        } catch (IOException e) {
            throw cannotWrite(traceFile, String.valueOf(e.getMessage()));
        }
        if (trace.isCutShort()) {
            say.accept("the trace reached its size limit; each rank's track ends at its mark \"trace full\"");
        }
    }

    private static LaunchException cannotWrite(Path file, String cause) {
        return new LaunchException("cannot write the trace " + file + ": " + cause);
    }
}
