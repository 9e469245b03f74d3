package io.tandem.transport.internal.tcp;

import io.tandem.transport.internal.QuietLogging;
import io.tandem.transport.internal.stream.SocketStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One rank's TCP links, and the selector on which it sleeps. */
public final class TcpLinks implements AutoCloseable {
    /** With more links than this, one select costs less than a read of each. */
    private static final int LINKS_READ_DIRECTLY = 2;

    static {
        QuietLogging.ensure();
    }

    private final DrivenLoop loop = new DrivenLoop();
    private final Staging staging = new Staging();
    private final Staging.Chunk readChunk = staging.take();
    private final List<LinkChannel> channels = new ArrayList<>();
    private int reads;
    private boolean mayHaveLeftovers;
    private @Nullable Throwable fault;

    /** Takes over a connected socket. */
    public TcpLink adopt(SocketStream stream) {
        TcpReader reader = new TcpReader(stream, this, readChunk, new Lookahead(stream, staging));
        LinkChannel channel = new LinkChannel(stream.socket(), reader, loop);
        channel.register();
        channels.removeIf(old -> !old.isOpen());
        channels.add(channel);
        mayHaveLeftovers = true;
        return new TcpLink(stream, channel, reader, staging);
    }

    /** Delivers what has arrived, at least on the links given, and returns the number of reads. */
    public int poll(List<TcpLink> busy) {
        if (busy.size() > LINKS_READ_DIRECTLY) {
            return select(0);
        }
        for (int i = 0; i < busy.size(); i++) {
            busy.get(i).read();
        }
        loop.runTasks();
        return takeReads();
    }

    /** Waits for any link, delivers what has arrived, and returns the number of reads. */
    public int select(long timeoutNs) {
        if (mayHaveLeftovers) {
            mayHaveLeftovers = false;
            for (int i = 0; i < channels.size(); i++) {
                channels.get(i).readLeftovers();
            }
        }
        if (timeoutNs == 0 || reads > 0) {
            loop.select(0);
        } else {
            sleep(timeoutNs);
        }
        return takeReads();
    }

    /** Ends the present or the next {@link #select}. Safe from any thread. */
    public void wakeUp() {
        loop.wakeUp();
    }

    @Override
    public void close() {
        loop.destroy();
        staging.close();
    }

    void notePeek() {
        mayHaveLeftovers = true;
    }

    void noteRead() {
        reads++;
    }

    /** Netty would only log what a receiver throws; the poll rethrows it. */
    void noteFault(Throwable thrown) {
        fault = fault == null ? thrown : fault;
    }

    private void sleep(long timeoutNs) {
        long sleepNs = timeoutNs;
        for (int i = 0; i < channels.size(); i++) {
            long napNs = channels.get(i).beginNap();
            sleepNs = napNs > 0 ? Math.min(sleepNs, napNs) : sleepNs;
        }
        loop.select(sleepNs);
        for (int i = 0; i < channels.size(); i++) {
            channels.get(i).endNap();
        }
        loop.runTasks();
    }

    private int takeReads() {
        Throwable thrown = fault;
        if (thrown != null) {
            fault = null;
            throw new IllegalStateException(thrown.toString(), thrown);
        }
        int count = reads;
        reads = 0;
        return count;
    }
}
