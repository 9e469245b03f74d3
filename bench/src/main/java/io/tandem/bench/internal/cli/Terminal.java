package io.tandem.bench.internal.cli;

import java.io.OutputStream;
import java.io.PrintStream;

/** Standard error. If it is a terminal, its last line says what is going on, and gives way to all other output. */
final class Terminal extends OutputStream {
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintStream err;
    private final boolean interactive;
    private boolean showing;

    Terminal(PrintStream err, boolean interactive) {
        this.err = err;
        this.interactive = interactive;
    }

    synchronized void showStatus(String status) {
        if (interactive) {
            err.print(ERASE_LINE + status);
            err.flush();
            showing = true;
        }
    }

    synchronized void clearStatus() {
        if (showing) {
            showStatus("");
            showing = false;
        }
    }

    void complain(String message) {
        clearStatus();
        err.println("tandem bench: " + message);
    }

    @Override
    public void write(int next) {
        write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        clearStatus();
        err.write(bytes, offset, length);
        err.flush();
    }
}
