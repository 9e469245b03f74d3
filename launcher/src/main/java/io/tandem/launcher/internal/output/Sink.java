package io.tandem.launcher.internal.output;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stream that many writers share, and on which no two share a line. A slow reader blocks them. */
final class Sink {
    private final OutputStream out;
    private final boolean terminal;
    private final Consumer<IOException> onFailure;
    private @Nullable Object writerOfOpenLine;
    private boolean broken;

    Sink(OutputStream out, boolean terminal, Consumer<IOException> onFailure) {
        this.out = new BufferedOutputStream(out, 64 << 10);
        this.terminal = terminal;
        this.onFailure = onFailure;
    }

    boolean isTerminal() {
        return terminal;
    }

    /** Writes a range of {@code text}, with {@code tag} at the start of each line. */
    synchronized void write(Object writer, byte[] tag, byte[] text, int from, int to) {
        if (broken || from == to) {
            return;
        }
        try {
            if (writerOfOpenLine != null && !writerOfOpenLine.equals(writer)) {
                out.write('\n');
                writerOfOpenLine = null;
            }
            for (int start = from, end; start < to; start = end) {
                end = tag.length == 0 ? to : endOfLine(text, start, to);
                if (writerOfOpenLine == null) {
                    out.write(tag);
                }
                out.write(text, start, end - start);
                writerOfOpenLine = text[end - 1] == '\n' ? null : writer;
            }
            out.flush();
        } catch (IOException e) {
            broken = true;
            onFailure.accept(e);
        }
    }

    private static int endOfLine(byte[] text, int start, int to) {
        int last = start;
        while (last < to - 1 && text[last] != '\n') {
            last++;
        }
        return last + 1;
    }
}
