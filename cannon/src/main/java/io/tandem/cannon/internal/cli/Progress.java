package io.tandem.cannon.internal.cli;

import java.io.PrintStream;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * Says what a long run is doing, at most once an interval and only if that has changed. It prints whole lines, since
 * the launcher forwards nothing less.
 */
final class Progress implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(2);

    private final PrintStream terminal;
    private final Thread ticker =
            Thread.ofPlatform().name("cannon-progress").daemon().unstarted(this::tickUntilClosed);
    private Supplier<String> state = () -> "";
    private String shown = "";

    Progress(PrintStream terminal, boolean visible) {
        this.terminal = terminal;
        if (visible) {
            ticker.start();
        }
    }

    synchronized void begin(String stage) {
        state = () -> stage;
    }

    synchronized void begin(String stage, DoubleSupplier fractionDone) {
        state = () -> stage + ": " + (int) (100 * fractionDone.getAsDouble()) + "%";
    }

    private void tickUntilClosed() {
        try {
            while (true) {
                Thread.sleep(INTERVAL);
                tick();
            }
        } catch (InterruptedException closed) {
            // The run is over.
        }
    }

    synchronized void tick() {
        String now = state.get();
        if (!now.equals(shown)) {
            terminal.println(now);
            shown = now;
        }
    }

    @Override
    public synchronized void close() {
        state = () -> shown;
        ticker.interrupt();
    }
}
