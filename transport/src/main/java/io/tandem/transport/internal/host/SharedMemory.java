package io.tandem.transport.internal.host;

import io.tandem.transport.internal.memory.SharedFile;
import io.tandem.transport.internal.ring.RingLink;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The files that the ranks of one host share. Each rank makes one, its neighbours map it, and then it is unlinked. A
 * pair for which any of this fails, as when /dev/shm is full, is left to TCP.
 */
public final class SharedMemory implements AutoCloseable {
    private final String jobId;
    private final int rank;
    private final List<Integer> ranksOnHost;
    private final List<Integer> neighbors;
    private final Map<Integer, RankFile> mapped = new HashMap<>();
    private @Nullable RankFile own;

    /** Starts with nothing shared. */
    public SharedMemory(String jobId, int rank, List<Integer> ranksOnHost) {
        this.jobId = jobId;
        this.rank = rank;
        this.ranksOnHost = ranksOnHost;
        this.neighbors = ranksOnHost.stream().filter(other -> other != rank).toList();
    }

    /**
     * Agrees with each neighbour, over its still blocking socket, whether they share memory.
     *
     * @param wanted false to decline with all
     */
    public void negotiate(boolean wanted, long poolBytes, IntFunction<SocketStream> sockets) throws IOException {
        try {
            RankFile file = wanted && !neighbors.isEmpty() ? create(poolBytes) : null;
            own = file;
            Set<Integer> offered = agree(sockets, peer -> file != null && file.commitRing(ranksOnHost.indexOf(peer)));
            Set<Integer> shared = agree(sockets, peer -> offered.contains(peer) && map(peer));
            for (int peer : neighbors) {
                if (!shared.contains(peer) && mapped.containsKey(peer)) {
                    mapped.remove(peer).file().close();
                }
            }
        } catch (IOException e) {
            // A neighbour that died cannot remove its own.
            neighbors.forEach(peer -> SharedFile.unlink(fileName(peer)));
            throw e;
        } finally {
            if (own != null) {
                SharedFile.unlink(fileName(rank));
            }
        }
    }

    /** Returns this rank's file, if it has one. */
    public @Nullable RankFile own() {
        return own;
    }

    /** Returns the link to a peer, if they share memory. */
    @Nullable
    RingLink linkTo(int peer, Runnable doorbell) {
        RankFile theirs = mapped.get(peer);
        if (own == null || theirs == null) {
            return null;
        }
        MemorySegment outgoing = theirs.ring(ranksOnHost.indexOf(rank));
        outgoing.load();
        AccessGate gate = theirs.gateFor(own, peer);
        MappedPools pools = new MappedPools(own.pool(), theirs.pool(), gate);
        ProcessMemory process = new ProcessMemory(theirs.owner(), gate);
        return new RingLink(
                own.ring(ranksOnHost.indexOf(peer)), outgoing, theirs.sleepFlag(), doorbell, pools, process);
    }

    /** Keeps a peer out of this rank's memory from now on. Returns false while it is still in the middle of a copy. */
    boolean shutOut(int peer) {
        RankFile theirs = mapped.get(peer);
        return own == null || theirs == null || own.gateFor(theirs, rank).shut();
    }

    @Override
    public void close() {
        mapped.values().forEach(peer -> peer.file().close());
        if (own != null) {
            own.file().close();
        }
    }

    private @Nullable RankFile create(long poolBytes) {
        try {
            long bytes = RankFile.poolOffset(ranksOnHost.size()) + poolBytes;
            RankFile file = new RankFile(SharedFile.create(fileName(rank), bytes), ranksOnHost.size());
            if (file.commitFlags()) {
                return file;
            }
            file.file().close();
            SharedFile.unlink(fileName(rank));
            return null;
        } catch (IOException noSharedMemory) {
            return null;
        }
    }

    private boolean map(int peer) {
        try {
            mapped.put(peer, new RankFile(SharedFile.open(fileName(peer)), ranksOnHost.size()));
            return true;
        } catch (IOException notVisible) {
            return false;
        }
    }

    /** Swaps one yes or no with every neighbour, and returns those with whom both said yes. */
    private Set<Integer> agree(IntFunction<SocketStream> sockets, IntPredicate answer) throws IOException {
        Set<Integer> agreed = new HashSet<>();
        for (int peer : neighbors) {
            if (answer.test(peer)) {
                agreed.add(peer);
            }
            sockets.apply(peer).write(ByteBuffer.wrap(new byte[] {(byte) (agreed.contains(peer) ? 1 : 0)}));
        }
        for (int peer : neighbors) {
            ByteBuffer reply = ByteBuffer.allocate(1);
            if (sockets.apply(peer).read(reply) < 0) {
                throw new EOFException("rank " + peer + " closed its connection");
            }
            if (reply.get(0) == 0) {
                agreed.remove(peer);
            }
        }
        return agreed;
    }

    private String fileName(int owner) {
        return "tandem-" + jobId + "-" + owner;
    }
}
