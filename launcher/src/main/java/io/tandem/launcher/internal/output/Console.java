package io.tandem.launcher.internal.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tandem.launcher.internal.Threads;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Merges one job's output into whole lines. Safe from any thread. */
public final class Console implements AutoCloseable {
    private static final byte[] NO_TAG = {};

    /** The JVM prints this for the Vector API, and has no flag to silence it. */
    private static final byte[] INCUBATOR_NOTICE =
            ("WARNING: Using incubator modules: jdk.incubator.vector" + System.lineSeparator()).getBytes(US_ASCII);

    private record Source(int rank, Channel channel) {}

    private final Sink out;
    private final Sink err;
    private final boolean tagged;
    private final Map<Source, LineBuffer> buffers = new ConcurrentHashMap<>();
    private volatile boolean closed;

    /** Calls {@code onFailure} if a stream cannot be written, and drops its output from then on. */
    public Console(Streams streams, boolean tagged, Consumer<IOException> onFailure) {
        this.tagged = tagged;
        out = new Sink(streams.out(), streams.outIsTerminal(), onFailure);
        err = streams.err().equals(streams.out()) ? out : new Sink(streams.err(), streams.errIsTerminal(), onFailure);
        if (streams.outIsTerminal() || streams.errIsTerminal()) {
            Threads.start("prompts", this::showPrompts);
        }
    }

    /** Takes the next bytes of a rank's stream. Blocks while the launcher's own reader is behind. */
    public void write(int rank, Channel channel, byte[] bytes) {
        buffers.computeIfAbsent(new Source(rank, channel), this::newBuffer).append(bytes);
    }

    /** Prints a message of the launcher's own. */
    public void say(String message) {
        byte[] line = ("tandem: " + message + "\n").getBytes(Charset.forName(System.getProperty("stderr.encoding")));
        err.write(this, NO_TAG, line, 0, line.length);
    }

    /** Writes the lines that ranks left unfinished. */
    @Override
    public void close() {
        closed = true;
        buffers.values().forEach(LineBuffer::flush);
    }

    private LineBuffer newBuffer(Source source) {
        byte[] tag = tagged ? ("[" + source.rank() + "] ").getBytes(US_ASCII) : NO_TAG;
        return source.channel() == Channel.STDOUT
                ? new LineBuffer(out, tag, new byte[0])
                : new LineBuffer(err, tag, INCUBATOR_NOTICE);
    }

    private void showPrompts() {
        while (!closed) {
            LockSupport.parkNanos(LineBuffer.PROMPT_DELAY_NS);
            buffers.values().forEach(LineBuffer::showPrompt);
        }
    }
}
