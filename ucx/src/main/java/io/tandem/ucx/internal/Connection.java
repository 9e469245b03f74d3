package io.tandem.ucx.internal;

import io.tandem.transport.internal.Header;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * What a link has of UCX for sending: the endpoint, and the frames and copies under way on it. It answers the notes by which
 * the two ends reach each other's pools.
 *
 * <pre>
 * KEY_WANTED(address)          ──►
 *                              ◄──   KEY(address, bytes) + pointer, packed key
 * DATA_WANTED(address, bytes)  ──►   the other pours them; see {@link Copies}
 * </pre>
 */
final class Connection {
    final Endpoint endpoint;
    final Outbound outbound;
    final Copies copies;

    private final Regions regions;
    private final Consumer<Note> say;

    Connection(UcxFabric fabric, Worker worker, Endpoint endpoint, Consumer<Note> say) {
        this.endpoint = endpoint;
        this.say = say;
        regions = fabric.regions;
        copies = new Copies(endpoint, regions, fabric.staging, say);
        outbound = new Outbound(worker, endpoint, fabric.staging);
    }

    boolean isIdle() {
        return !endpoint.hasFailed() && outbound.isIdle() && copies.isIdle();
    }

    /** Returns how much happened. */
    int advance() {
        return outbound.reap() + copies.advance();
    }

    void giveData(Header wanted) throws IOException {
        Regions.Region region = regionFor(wanted.second, wanted.third);
        endpoint.pour(region.pointer() + wanted.second - region.address(), wanted.third);
    }

    void giveKey(Header wanted) throws IOException {
        Regions.Region region = regionFor(wanted.second, 1);
        ByteBuffer payload = ByteBuffer.allocate(Long.BYTES + region.key().remaining());
        payload.putLong(region.pointer()).put(region.key().duplicate());
        say.accept(Note.of(Note.Kind.KEY, region.address(), region.bytes(), payload.array()));
    }

    void takeKey(Header key, ByteBuffer payload) throws IOException {
        long pointer = payload.getLong();
        byte[] packed = new byte[payload.remaining()];
        payload.get(packed);
        copies.addKey(key.second, pointer, key.third, packed);
    }

    void close() {
        outbound.reap();
        endpoint.close();
        outbound.close();
        copies.close();
    }

    private Regions.Region regionFor(long address, long bytes) throws IOException {
        Regions.Region region = regions.at(address);
        if (region == null || bytes <= 0 || bytes > region.end() - address) {
            throw new IOException("it asked for memory that is not registered");
        }
        return region;
    }
}
