package io.tandem.launcher.internal.output;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Holds back what one rank writes on one stream until it ends a line. */
final class LineBuffer {
    /** A longer line goes out in parts, which bounds the launcher's memory. */
    static final int MAX_LINE_BYTES = 4 << 20;

    static final long PROMPT_DELAY_NS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Sink sink;
    private final byte[] tag;
    private byte[] unwanted;
    private byte[] held = new byte[0];
    private int length;
    private long heldSinceNs;

    /** Leaves out {@code unwanted}, a whole line, the first time that it comes. */
    LineBuffer(Sink sink, byte[] tag, byte[] unwanted) {
        this.unwanted = unwanted;
        this.sink = sink;
        this.tag = tag;
    }

    synchronized void append(byte[] bytes) {
        int before = length;
        if (length + bytes.length > held.length) {
            held = Arrays.copyOf(held, Math.max(length + bytes.length, Math.min(2 * held.length, MAX_LINE_BYTES)));
        }
        System.arraycopy(bytes, 0, held, length, bytes.length);
        length += bytes.length;

        int endOfLines = length;
        while (endOfLines > before && held[endOfLines - 1] != '\n') {
            endOfLines--;
        }
        if (endOfLines > before) {
            release(endOfLines);
        } else if (length >= MAX_LINE_BYTES) {
            release(length);
        } else if (before == 0) {
            heldSinceNs = System.nanoTime();
        }
    }

    /** On a terminal, text that goes on lacking a line's end is a prompt or a progress bar, and must be seen. */
    synchronized void showPrompt() {
        if (sink.isTerminal() && System.nanoTime() - heldSinceNs >= PROMPT_DELAY_NS) {
            flush();
        }
    }

    synchronized void flush() {
        if (length > 0) {
            release(length);
        }
    }

    private void release(int count) {
        int skip = findUnwanted(count);
        sink.write(this, tag, held, 0, skip);
        if (skip < count) {
            sink.write(this, tag, held, skip + unwanted.length, count);
            unwanted = new byte[0];
        }
        length -= count;
        System.arraycopy(held, count, held, 0, length);
        heldSinceNs = System.nanoTime();
    }

    private int findUnwanted(int count) {
        for (int at = 0; unwanted.length > 0 && at + unwanted.length <= count; at++) {
            if ((at == 0 || held[at - 1] == '\n')
                    && Arrays.equals(held, at, at + unwanted.length, unwanted, 0, unwanted.length)) {
                return at;
            }
        }
        return count;
    }
}
