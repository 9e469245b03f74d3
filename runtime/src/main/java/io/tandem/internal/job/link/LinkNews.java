package io.tandem.internal.job.link;

import io.tandem.transport.internal.stream.SocketStream;
import org.jspecify.annotations.Nullable;

/**
 * What has become of the link to a peer.
 *
 * @param socket authenticated and blocking, if the link has been made. Whoever takes the news closes it.
 */
public record LinkNews(Kind kind, int peer, @Nullable SocketStream socket, String cause) {
    /** What has happened. */
    public enum Kind {
        LINKED,
        /** Nobody listens at the peer's address. */
        REFUSED,
        /** The peer has died, or cannot be reached. */
        LOST
    }

    public static LinkNews lost(int peer, String cause) {
        return new LinkNews(Kind.LOST, peer, null, cause);
    }
}
