package io.tandem.internal.engine;

import io.tandem.TandemException.Reason;
import io.tandem.internal.job.Membership;
import io.tandem.internal.job.wire.Identity;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Network;
import java.util.ArrayList;
import java.util.List;

/**
 * What follows when a peer is lost. Usually the job fails. In one that survives, the peer is declared dead:
 *
 * <pre>
 * DEATH(the dead rank's job, its rank there)  ──►  to every peer, from each rank that learns of it
 * ABORT(exit code)                            ──►  since the coordinator may be among the dead
 * </pre>
 *
 * <p>So whatever a rank sends because of a death comes after the news of it. A declaration is final even if it is wrong:
 * nobody listens to that rank any more, and it stops when it hears.
 */
public final class Deaths implements Protocol {
    private final Engine engine;
    private final Membership job;
    private final Network network;
    private final List<Peer> dead = new ArrayList<>();

    Deaths(Engine engine, Membership job, Network network) {
        this.engine = engine;
        this.job = job;
        this.network = network;
    }

    /** Returns the list itself, which grows. */
    public List<Peer> all() {
        return dead;
    }

    public void announceAbort(int exitCode) {
        for (Peer peer : engine.peers().active()) {
            if (peer.rank() != engine.rank() && !peer.isForeign()) {
                peer.outbox().signal(Frame.ABORT.type(), exitCode, 0, 0, null);
            }
        }
    }

    /** A peer's link has ended without a goodbye, has fallen silent, or could not be made. */
    void suspect(Peer peer, String cause) {
        if (peer.hasFailed() || peer.isGone()) {
            return;
        }
        if (!engine.isRunning()) {
            network.drop(peer.rank());
        } else if (engine.survives() || !peer.matters()) {
            declare(peer);
        } else {
            // The job answers with its failure, which names the first cause and not merely this symptom.
            job.reportLost(peer.rank(), cause);
        }
    }

    /** This rank has failed. Its own job hears of that from the coordinator, unless that job goes on. */
    void hangUp() {
        network.stopCopies();
        for (Peer peer : engine.peers().active()) {
            if (peer.rank() != engine.rank() && (engine.survives() || peer.isForeign())) {
                network.drop(peer.rank());
            }
        }
    }

    @Override
    public void end(Peer witness, Frame frame, Header header, int payloadBytes) {
        if (!engine.survives() || witness.hasFailed() || !witness.matters()) {
            return;
        }
        if (frame == Frame.ABORT) {
            engine.fail(new Failure(Reason.JOB_FAILED, witness + " aborted the job with exit code " + header.first));
            return;
        }
        int number = job.directory().find(new Identity(header.first, (int) header.second));
        if (number == engine.rank()) {
            String cause = "it was declared dead, as " + witness + " has told it";
            engine.fail(new Failure(Reason.JOB_FAILED, "rank " + number + " cannot go on: " + cause));
            job.reportFailure(cause);
        } else if (number >= 0 && !engine.peer(number).hasFailed()) {
            declare(engine.peer(number));
        }
    }

    private void declare(Peer peer) {
        peer.markFailed();
        dead.add(peer);
        if (peer.matters()) {
            engine.peers().spoilTallies();
            Identity identity = job.directory().identityOf(peer.rank());
            Header news = new Header().set(Frame.DEATH.type(), identity.job(), identity.rank(), 0);
            for (Peer other : engine.peers().active()) {
                if (other.rank() != engine.rank() && other.matters()) {
                    other.outbox().sendNow(news, Bytes.NONE, 0, 0, _ -> {});
                }
            }
        }
        engine.defer(() -> {
            // What it sent before it died still counts, though the news has come by a quicker way.
            engine.drainLinks();
            if (peer.shutOut()) {
                network.drop(peer.rank());
            }
        });
    }
}
