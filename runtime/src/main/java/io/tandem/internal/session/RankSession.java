package io.tandem.internal.session;

import io.tandem.BufferPool;
import io.tandem.Communicator;
import io.tandem.ProgressPolicy;
import io.tandem.Session;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.ThreadTraffic;
import io.tandem.internal.engine.Closing;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.exit.WayOut;
import io.tandem.internal.insight.Inspector;
import io.tandem.internal.insight.Leftovers;
import io.tandem.internal.insight.Profiler;
import io.tandem.internal.job.Membership;
import io.tandem.internal.message.PostOffice;
import io.tandem.internal.pool.RegisteredPool;
import io.tandem.internal.progress.PolicyEngine;
import io.tandem.transport.internal.Network;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Session}: puts a rank's parts together, and takes them apart again. */
final class RankSession implements Session {
    private final Membership job;
    private final Network network;
    private final RegisteredPool pool;
    private final ProgressPolicy policy;
    private final Cores cores;
    private final Engine engine;
    private final PostOffice office;
    private final Communicators communicators;
    private final ReentrantLock closing = new ReentrantLock();
    private @Nullable Profiler profiler;
    private boolean closed;

    private RankSession(Membership job, Settings settings, Network network, RegisteredPool pool) {
        this.job = job;
        this.network = network;
        this.pool = pool;
        this.policy = settings.progress();
        this.cores = Cores.of(settings, Sessions.ranksOnHost(job).size());
        this.engine = new Engine(job, network, cores.ofCaller(true));
        this.office = new PostOffice(engine);
        this.communicators = new Communicators(this, job, office, settings.algorithms());
    }

    static RankSession open(Membership job, Settings settings, Network network, RegisteredPool pool, boolean greets) {
        RankSession session = new RankSession(job, settings, network, pool);
        try {
            job.onJobFailure(session::hearOfFailure);
            job.onQuestion(new Inspector(session.office));
            if (greets) {
                Greeting.exchange(session.communicators.forGreeting());
            }
            session.startProfile(settings);
            session.startPolicy();
            return session;
        } catch (RuntimeException | Error e) {
            session.fail("it could not open its session: " + e.getMessage(), e);
            session.close();
            throw e;
        }
    }

    private void startProfile(Settings settings) {
        boolean traces = settings.valueOf("TANDEM_TRACE").equals("true");
        if (traces || settings.valueOf("TANDEM_PROFILE").equals("true")) {
            profiler = Profiler.start(engine.traffic(), world(), job, traces);
            engine.recordWith(profiler);
        }
    }

    private void startPolicy() {
        Errand.run(engine, () -> engine.traffic().count(true));
        engine.driver().setCallerPatience(cores.ofCaller(policy.callersDrive()));
        engine.leaveToPolicy(policy.callersDrive());
        policy.start(new PolicyEngine(
                engine.driver(), cores.ofProgressThread(), () -> engine.refusal() == null, this::fail));
    }

    void hearOfFailure(String cause) {
        engine.fail(new Failure(Reason.JOB_FAILED, cause));
    }

    /** Fails this rank, and so the job. */
    void fail(String cause, Throwable thrown) {
        engine.fail(new Failure(Reason.JOB_FAILED, "rank " + rank() + " cannot go on: " + cause, thrown));
        job.reportFailure(cause);
    }

    @Override
    public Communicator world() {
        return communicators.world();
    }

    @Override
    public Communicator self() {
        return communicators.self();
    }

    @Override
    public int rank() {
        return job.rank();
    }

    @Override
    public int size() {
        return job.size();
    }

    @Override
    public String host() {
        return job.hostName(job.rank());
    }

    @Override
    public BufferPool pool() {
        return pool;
    }

    @Override
    public ProgressPolicy progressPolicy() {
        return policy;
    }

    @Override
    public boolean progress() {
        return engine.driver().progress() > 0;
    }

    @Override
    public List<ThreadTraffic> traffic() {
        return engine.traffic().snapshot();
    }

    @Override
    public void abort(int exitCode) {
        job.abort(exitCode, hasSeenTrouble());
        String text = "rank " + rank() + " aborted the job with code " + exitCode;
        engine.fail(new Failure(Reason.JOB_FAILED, text));
        throw new TandemException(Reason.JOB_FAILED, text);
    }

    @Override
    public void close() {
        closing.lock();
        try {
            if (!closed) {
                closed = true;
                leave();
            }
        } finally {
            closing.unlock();
        }
    }

    /** Returns whether a peer has closed or a collective has failed, as another rank's error would cause. */
    private boolean hasSeenTrouble() {
        return IntStream.range(0, size())
                .mapToObj(engine::peer)
                .anyMatch(peer -> peer.isClosed() || peer.tally().isSpoilt());
    }

    private void leave() {
        if (job.awaitsExceptions() && size() > 1 && WayOut.HANDLING.isTaken()) {
            job.announceException();
        }
        Closing rest = Closing.run(engine);
        Leftovers leftovers = new Leftovers(rest.givenUp(), office.unreceivedMessages(), pool.close());
        if (profiler != null) {
            profiler.tell(job);
        }
        if (rest.wasOrderly()) {
            Failure finding = rest.lastFinding();
            // With an exception on its way, what is unfinished is no news.
            if (!leftovers.isEmpty() && !WayOut.RETHROWING.isTaken()) {
                leftovers.print(rank());
            }
            Linger.leaveOnceDrained(network, job);
            finding = finding != null ? finding : rest.disagreement();
            if (finding != null && !WayOut.RETHROWING.isTaken()) {
                throw new TandemException(finding.reason(), "rank " + rank() + " has closed, but " + finding.text());
            }
        } else {
            network.close();
            job.leave();
        }
    }
}
