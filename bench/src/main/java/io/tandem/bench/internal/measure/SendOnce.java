package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.Window;
import io.tandem.bench.internal.Memory;
import io.tandem.bench.internal.Settings;
import io.tandem.bench.internal.Sizes;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Sets the first send of a buffer beside later ones, for each kind of memory. Smaller buffers warm the code up first, so
 * what differs is the memory alone. Receivers keep one buffer throughout.
 */
final class SendOnce {
    private static final long USUAL_BYTES = 64 * Sizes.MIB;
    private static final long WARM_UP_BYTES = 4 * Sizes.MIB;
    private static final int WARM_UP_TRIALS = 4;
    private static final int LATER_SENDS = 2;

    private final Measurement measurement;
    private final Communicator world;
    private final Settings settings;
    private final long bytes;
    private final boolean isRoot;
    private long round;

    SendOnce(Measurement measurement) {
        this.measurement = measurement;
        world = measurement.world();
        settings = measurement.settings();
        bytes = Math.max(settings.sizes().nearest(USUAL_BYTES), world.size() - 1);
        isRoot = world.rank() == Delivery.ROOT;
    }

    List<Row> measure() {
        for (Memory memory : Memory.values()) {
            Buffer.requireRoom(world, memory, bytes);
        }
        measurement.note("memory", settings.memory().toString());
        measurement.note("bytes", bytes);
        try (Buffer in = Buffer.allocate(world.session(), settings.memory(), isRoot ? 0 : bytes)) {
            measurement.begin("warming up");
            for (int trial = 0; trial < WARM_UP_TRIALS && settings.warmUpSeconds() > 0; trial++) {
                forEachCase((same, source) -> trial(
                        delivery(same, Math.min(bytes, WARM_UP_BYTES)),
                        source,
                        in.span(),
                        new Samples(),
                        new Samples()));
            }
            List<Row> rows = new ArrayList<>();
            forEachCase((same, source) -> rows.add(measure(same, source, in.span())));
            return rows;
        }
    }

    private static void forEachCase(BiConsumer<Boolean, Source> action) {
        for (boolean same : List.of(true, false)) {
            for (Source source : Source.values()) {
                action.accept(same, source);
            }
        }
    }

    private Row measure(boolean same, Source source, Span in) {
        String data = same ? "same" : "parts";
        measurement.begin(data + ", " + source);
        Samples first = new Samples();
        Samples later = new Samples();
        for (int trial = 0; trial < settings.repeats(); trial++) {
            trial(delivery(same, bytes), source, in, first, later);
        }
        return new Row()
                .with(Column.DATA, data)
                .with(Column.SOURCE, source.toString())
                .with(Column.FIRST_MS, first.medianNs() / 1e6)
                .with(Column.LATER_MS, later.medianNs() / 1e6)
                .with(Column.FIRST_MB_PER_S, bytes * 1e3 / first.medianNs())
                .with(Column.LATER_MB_PER_S, bytes * 1e3 / later.medianNs())
                .with(Column.FIRST_OVER_LATER, later.medianNs() / first.medianNs());
    }

    private Delivery delivery(boolean same, long size) {
        return new Delivery(world, same, size, round++);
    }

    /** Makes and writes one buffer, and sends it for the first time and then again. */
    private void trial(Delivery delivery, Source source, Span in, Samples first, Samples later) {
        Span part = in.slice(0, isRoot ? 0 : delivery.partBytes());
        Consumer<Runnable> timeSends = send -> {
            first.add(delivery.timeNs(send, part));
            for (int i = 0; i < LATER_SENDS; i++) {
                later.add(delivery.timeNs(send, part));
            }
        };
        try (Buffer out = isRoot
                ? source.allocate(world.session(), delivery.bytes(), delivery::write)
                : new Buffer(Span.EMPTY, () -> {})) {
            if (source == Source.GET) {
                try (Window window = world.createWindow(out.span())) {
                    window.fence();
                    timeSends.accept(delivery.byFetching(window, part));
                }
            } else {
                timeSends.accept(delivery.bySending(out.span(), part));
            }
        }
    }
}
