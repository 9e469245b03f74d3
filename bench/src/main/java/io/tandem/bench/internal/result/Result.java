package io.tandem.bench.internal.result;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.tandem.bench.internal.Benchmark;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One benchmark's table, which has at least one row.
 *
 * @param setup what holds for all rows, such as the number of ranks
 */
public record Result(Benchmark benchmark, JsonObject setup, List<Row> rows) {
    /** The keys of the setup that describe the machines. Each value is a list with commas. */
    public static final String HOST_NAMES = "host_names";

    public static final String PROCESSOR = "processor";
    public static final String LINK = "link";

    public static Result fromJson(JsonObject json) {
        return new Result(
                Benchmark.named(json.get("name").getAsString()).orElseThrow(),
                json.getAsJsonObject("setup"),
                json.getAsJsonArray("rows").asList().stream()
                        .map(row -> new Row(row.getAsJsonObject()))
                        .toList());
    }

    /** Joins the rows of several jobs under the last one's setup, less the key in which the jobs differ. */
    public static Result join(List<Result> jobs, String varied) {
        JsonObject setup = jobs.getLast().setup.deepCopy();
        setup.remove(varied);
        List<Row> rows = jobs.stream().flatMap(job -> job.rows.stream()).toList();
        return new Result(jobs.getLast().benchmark, setup, rows);
    }

    public JsonObject toJson() {
        JsonArray array = new JsonArray();
        rows.forEach(row -> array.add(row.cells()));
        JsonObject json = new JsonObject();
        json.addProperty("name", benchmark.toString());
        json.add("setup", setup);
        json.add("rows", array);
        return json;
    }

    public List<Column> columns() {
        return rows.getFirst().columns();
    }

    /** Returns the setup as in {@code ranks 2, transport tcp}, without the machines. */
    public String describeSetup() {
        return setup.entrySet().stream()
                .filter(fact -> !List.of(HOST_NAMES, PROCESSOR, LINK).contains(fact.getKey()))
                .map(fact ->
                        fact.getKey().replace('_', ' ') + " " + fact.getValue().getAsString())
                .collect(Collectors.joining(", "));
    }
}
