package io.tandem.launcher.internal.host;

import io.tandem.launcher.internal.output.Channel;

/** What a host reports of its ranks, from any thread. */
public interface RankEvents {
    /** Delivers the next bytes of a stream. Blocking here slows the rank. */
    void output(int rank, Channel channel, byte[] bytes);

    void bound(int rank, String cores);

    void exited(int rank, int exitCode);
}
