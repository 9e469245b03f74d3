package io.tandem.bench.internal.result;

import com.google.gson.JsonObject;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** One line of a table: a JSON object whose keys are those of its columns, in their order. */
public record Row(JsonObject cells) {
    private static final MathContext SIGNIFICANT_DIGITS = new MathContext(6);

    public Row() {
        this(new JsonObject());
    }

    public Row with(Column column, long count) {
        cells.addProperty(column.key(), count);
        return this;
    }

    public Row with(Column column, double figure) {
        cells.addProperty(column.key(), new BigDecimal(figure, SIGNIFICANT_DIGITS).doubleValue());
        return this;
    }

    public Row with(Column column, String label) {
        cells.addProperty(column.key(), label);
        return this;
    }

    public List<Column> columns() {
        return cells.keySet().stream()
                .map(key -> Column.valueOf(key.toUpperCase(Locale.ROOT)))
                .toList();
    }

    public double number(Column column) {
        return cells.get(column.key()).getAsDouble();
    }

    /** Returns a cell as tables show it. */
    public String text(Column column) {
        boolean isNumber = cells.getAsJsonPrimitive(column.key()).isNumber();
        return isNumber
                ? column.format(number(column))
                : cells.get(column.key()).getAsString();
    }
}
