package io.tandem.bench.internal.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.tandem.Tandem;
import io.tandem.bench.internal.result.Result;
import java.util.List;

/** All results as one JSON object, on one line. */
public final class JsonReport {
    private JsonReport() {}

    public static String of(List<Result> results) {
        JsonArray benchmarks = new JsonArray();
        results.forEach(result -> benchmarks.add(result.toJson()));
        JsonObject report = new JsonObject();
        report.addProperty("tandem", Tandem.version());
        report.add("benchmarks", benchmarks);
        return report + "\n";
    }
}
