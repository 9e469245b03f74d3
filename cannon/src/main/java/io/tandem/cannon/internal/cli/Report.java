package io.tandem.cannon.internal.cli;

import com.google.gson.stream.JsonWriter;
import io.tandem.cannon.Field;
import io.tandem.cannon.Precision;
import io.tandem.cannon.Shape;
import io.tandem.cannon.internal.kernel.Product;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalDouble;

/** What a run that succeeded prints. {@code seconds} is the best repeat's. */
record Report(
        Settings settings,
        Factor a,
        Factor b,
        Precision precision,
        int gridRows,
        int gridColumns,
        String kernel,
        double seconds,
        OptionalDouble residual) {
    private Shape product() {
        return a.shape().times(b.shape());
    }

    private double gflops() {
        Shape left = a.shape();
        return Product.flops(left.rows(), left.columns(), b.shape().columns(), a.field(), b.field()) / seconds / 1e9;
    }

    String toText() {
        String mode = settings.mode() != null || a.shape().order() > 2
                ? " along mode " + a.shape().mode()
                : "";
        String best = settings.repeats() > 1 ? ", best of " + settings.repeats() : "";
        String text = String.join(
                "\n",
                "product   " + a.describe() + " times " + b.describe() + mode
                        + (precision == Precision.SINGLE ? " in single precision" : ""),
                "ranks     " + gridRows + " x " + gridColumns + ", " + settings.threads()
                        + (settings.threads() == 1 ? " thread" : " threads") + " each, " + kernel + " kernel",
                String.format(Locale.ROOT, "time      %.4f s%s", seconds, best),
                String.format(Locale.ROOT, "speed     %.2f GFLOP/s", gflops()),
                residual.isPresent()
                        ? String.format(Locale.ROOT, "residual  %.1e", residual.getAsDouble())
                        : "residual  null, since the data is not finite");
        return settings.output() == null ? text : text + "\nwrote     " + settings.output() + " (" + product() + ")";
    }

    String toJson() {
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.beginObject();
            json.name("gflops").value(gflops());
            json.name("seconds").value(seconds);
            json.name("residual").value(residual.isPresent() ? Double.valueOf(residual.getAsDouble()) : null);
            json.name("shape").beginArray();
            for (long length : product().lengths()) {
                json.value(length);
            }
            json.endArray();
            json.name("mode").value(product().mode());
            json.name("complex").value(a.field().times(b.field()) == Field.COMPLEX);
            json.name("precision").value(precision.name().toLowerCase(Locale.ROOT));
            json.name("ranks").value((long) gridRows * gridColumns);
            json.name("grid").beginArray().value(gridRows).value(gridColumns).endArray();
            json.name("threads").value(settings.threads());
            json.name("repeats").value(settings.repeats());
            json.name("kernel").value(kernel);
            Path output = settings.output();
            json.name("output").value(output == null ? null : output.toString());
            json.endObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
