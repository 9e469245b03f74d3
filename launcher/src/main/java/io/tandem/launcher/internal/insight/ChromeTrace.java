package io.tandem.launcher.internal.insight;

import com.google.gson.stream.JsonWriter;
import io.tandem.internal.news.TraceEvent;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes the ranks' events in Chrome's trace format: a process for each rank, and a flow for each message. */
final class ChromeTrace {
    private final SortedMap<Integer, List<TraceEvent>> eventsByRank = new TreeMap<>();

    private record Route(int source, int destination, long address) {}

    private record Message(Route route, int ordinal) {}

    void add(int rank, List<TraceEvent> events) {
        eventsByRank.computeIfAbsent(rank, _ -> new ArrayList<>()).addAll(events);
    }

    boolean isCutShort() {
        return eventsByRank.values().stream()
                .flatMap(List::stream)
                .anyMatch(event -> event.type() == TraceEvent.Type.FULL);
    }

    void write(Writer file) throws IOException {
        new Writing(new JsonWriter(file)).all();
    }

    private final class Writing {
        private final JsonWriter json;
        private final long originNs = eventsByRank.values().stream()
                .flatMap(List::stream)
                .mapToLong(TraceEvent::timeNs)
                .min()
                .orElse(0);
        private final Map<Route, Integer> sent = new HashMap<>();
        private final Map<Route, Integer> matched = new HashMap<>();
        private final Map<Message, Integer> flowIds = new HashMap<>();
        private final Map<List<Long>, Integer> tracks = new HashMap<>();

        Writing(JsonWriter json) {
            this.json = json;
        }

        void all() throws IOException {
            json.beginObject()
                    .name("displayTimeUnit")
                    .value("ns")
                    .name("traceEvents")
                    .beginArray();
            for (Map.Entry<Integer, List<TraceEvent>> rank : eventsByRank.entrySet()) {
                label("process_name", rank.getKey(), 0, "rank " + rank.getKey());
                for (TraceEvent event : rank.getValue()) {
                    event(rank.getKey(), event);
                }
            }
            json.endArray().endObject().flush();
        }

        private void event(int rank, TraceEvent event) throws IOException {
            switch (event.type()) {
                case THREAD -> label("thread_name", rank, event.threadId(), threadName(event));
                case CALL, FULL -> slice(event.name(), rank, event).endObject();
                case WAIT -> slice("wait for " + event.name(), rank, event).endObject();
                case SENT -> flow("to", "flow_out", rank, event, new Route(rank, event.peer(), event.address()), sent);
                case MATCHED ->
                    flow("from", "flow_in", rank, event, new Route(event.peer(), rank, event.address()), matched);
            }
        }

        /** Virtual threads have no name unless they are given one. */
        private static String threadName(TraceEvent event) {
            return event.name().isEmpty() ? "thread #" + event.threadId() : event.name();
        }

        private void flow(String way, String end, int rank, TraceEvent event, Route route, Map<Route, Integer> counts)
                throws IOException {
            Message message = new Message(route, counts.merge(route, 1, Integer::sum));
            flowIds.putIfAbsent(message, flowIds.size() + 1);
            slice(way + " rank " + event.peer(), rank, event);
            json.name("bind_id").value("0x" + Integer.toHexString(flowIds.getOrDefault(message, 0)));
            json.name(end).value(true);
            json.name("args").beginObject();
            json.name("tag").value(event.tag()).name("bytes").value(event.bytes());
            json.endObject().endObject();
        }

        private JsonWriter slice(String name, int rank, TraceEvent event) throws IOException {
            open("X", name, rank, event.threadId());
            json.name("ts").value(BigDecimal.valueOf(event.timeNs() - originNs, 3));
            return json.name("dur").value(BigDecimal.valueOf(event.durationNs(), 3));
        }

        private void label(String what, int rank, long thread, String name) throws IOException {
            open("M", what, rank, thread);
            json.name("args").beginObject().name("name").value(name).endObject().endObject();
        }

        /** Viewers take process 0 for the kernel's idle task, and a thread's id for unique on the whole machine. */
        private void open(String phase, String name, int rank, long thread) throws IOException {
            json.beginObject().name("ph").value(phase).name("name").value(name);
            json.name("pid").value(rank + 1L).name("tid").value(trackOf(rank, thread));
        }

        private int trackOf(int rank, long thread) {
            int firstFree = eventsByRank.lastKey() + 2;
            return tracks.computeIfAbsent(List.of((long) rank, thread), _ -> firstFree + tracks.size());
        }
    }
}
