package io.tandem.internal.session;

import io.tandem.BufferPool;
import io.tandem.Communicator;
import io.tandem.Intercommunicator;
import io.tandem.Port;
import io.tandem.ProgressPolicy;
import io.tandem.Session;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.ThreadTraffic;
import io.tandem.internal.drive.Patience;
import io.tandem.internal.engine.Closing;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.exit.WayOut;
import io.tandem.internal.insight.HangReport;
import io.tandem.internal.insight.Inspector;
import io.tandem.internal.insight.Leftovers;
import io.tandem.internal.insight.Profiler;
import io.tandem.internal.insight.Watchdog;
import io.tandem.internal.job.Membership;
import io.tandem.internal.job.link.LinkNews;
import io.tandem.internal.job.link.Links;
import io.tandem.internal.job.wire.NameAction;
import io.tandem.internal.message.PostOffice;
import io.tandem.internal.pool.RegisteredPool;
import io.tandem.internal.progress.PolicyEngine;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.host.HostNetwork;
import io.tandem.transport.internal.ring.RingLink;
import io.tandem.transport.internal.stream.SocketStream;
import io.tandem.transport.internal.tcp.TcpLink;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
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
    private final Inspector inspector;
    private volatile HangReport.Survey survey = this::askJob;
    private @Nullable Watchdog watchdog;
    private @Nullable Profiler profiler;
    private @Nullable Intercommunicator parent;
    private boolean closed;

    private RankSession(Membership job, Settings settings, Network network, RegisteredPool pool) {
        this.job = job;
        this.network = network;
        this.pool = pool;
        this.policy = settings.progress();
        this.cores = Cores.of(settings, Sessions.ranksOnHost(job).size());
        // Until the session is open, peers that are still starting have better use for a shared core.
        this.engine = new Engine(job, network, cores.oneEach() ? Patience.OWN_CORE : Patience.NONE);
        this.office = new PostOffice(engine);
        this.inspector = new Inspector(office);
        this.communicators = new Communicators(this, job, office, settings.algorithms());
    }

    static RankSession open(Membership job, Settings settings, Network network, RegisteredPool pool, boolean greets) {
        RankSession session = new RankSession(job, settings, network, pool);
        try {
            job.onJobFailure(session::hearOfFailure);
            job.onQuestion(session.inspector);
            Links links = job.links();
            if (links != null) {
                links.listen(session::hear);
                if (greets) {
                    Greeting.exchange(
                            session.communicators.forGreeting(), job.sockets().keySet(), links.linksAllOf(job.size()));
                }
            }
            session.startProfile(settings);
            session.startPolicy();
            session.startWatchdog(settings.hangReportAfter());
            if (job.parentPort() != null) {
                session.parent = session.world().connect(job.parentPort(), 0);
            }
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
        boolean severalHosts = Sessions.ranksOnHost(job).size() < job.size();
        engine.driver().setCallerPatience(cores.ofCaller(policy.callersDrive(), severalHosts));
        engine.leaveToPolicy(policy.callersDrive());
        policy.start(new PolicyEngine(
                engine.driver(), cores.ofProgressThread(), () -> engine.refusal() == null, this::fail));
    }

    private void startWatchdog(@Nullable Duration limit) {
        if (limit != null) {
            watchdog = new Watchdog(
                    inspector, (question, timeout) -> survey.ask(question, timeout), rank(), size(), limit);
        }
    }

    /** With no coordinator, or one that has gone, this rank can still speak for itself. */
    private CompletableFuture<SortedMap<Integer, String>> askJob(String question, Duration timeout) {
        SortedMap<Integer, String> answers = job.ask(question, timeout).join();
        answers.computeIfAbsent(rank(), _ -> answer(question));
        return CompletableFuture.completedFuture(answers);
    }

    /** For a job whose ranks are threads, which need no coordinator to ask each other. */
    void surveyWith(HangReport.Survey threads) {
        survey = threads;
    }

    String answer(String question) {
        return inspector.apply(question);
    }

    Map<Thread, Long> blockedSinceNs() {
        return engine.standstill().blockedSinceNs();
    }

    private void hear(LinkNews news) {
        SocketStream socket = news.socket();
        if (socket != null) {
            engine.peers().linked(news.peer(), () -> ((HostNetwork) network).adopt(news.peer(), socket));
        } else if (news.kind() == LinkNews.Kind.REFUSED) {
            engine.peers().refused(news.peer(), news.cause());
        } else {
            engine.peers().lost(news.peer(), news.cause());
        }
    }

    boolean survives() {
        return job.survives();
    }

    void hearOfFailure(String cause) {
        engine.fail(new Failure(Reason.JOB_FAILED, cause));
    }

    /** Fails this rank, and so the job unless that survives. */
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
    public Optional<Intercommunicator> parent() {
        return Optional.ofNullable(parent);
    }

    @Override
    public void connectAll() {
        engine.peers().link(IntStream.range(0, size()).toArray(), false);
    }

    @Override
    public Port openPort() {
        return communicators.otherJobs().openPort();
    }

    @Override
    public void publish(String service, String portName) {
        if (portName.isBlank()) {
            throw new IllegalArgumentException("publish needs the name of a port");
        }
        communicators.otherJobs().name(NameAction.PUBLISH, service, portName);
    }

    @Override
    public Optional<String> lookUp(String service) {
        return communicators.otherJobs().name(NameAction.LOOK_UP, service, "");
    }

    @Override
    public boolean unpublish(String service) {
        return communicators.otherJobs().name(NameAction.UNPUBLISH, service, "").isPresent();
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
    public String hangReport() {
        return HangReport.of(survey, size()).text();
    }

    @Override
    public String linkTo(int rank) {
        Peer peer = engine.peers().find(Objects.checkIndex(rank, size()));
        if (peer != null && peer.isGone()) {
            return "none any more";
        }
        if (peer == null || !peer.hasLink()) {
            return "none yet";
        }
        return switch (peer.link()) {
            case RingLink _ -> "shared memory";
            case TcpLink _ -> "TCP";
            case Link other -> other.toString();
        };
    }

    @Override
    public void abort(int exitCode) {
        if (job.survives() && !job.awaitsExceptions()) {
            Errand.run(engine, () -> engine.deaths().announceAbort(exitCode));
        }
        job.abort(exitCode, !job.survives() && hasSeenTrouble());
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
            if (watchdog != null) {
                watchdog.stop();
            }
            closing.unlock();
        }
    }

    /** Returns whether a peer has closed or a collective has failed, as another rank's error would cause. */
    private boolean hasSeenTrouble() {
        return IntStream.range(0, size())
                .mapToObj(engine.peers()::find)
                .anyMatch(
                        peer -> peer != null && (peer.isClosed() || peer.tally().isSpoilt()));
    }

    private void leave() {
        if (job.survives() && WayOut.RETHROWING.isTaken()) {
            // To its peers this is a death. A goodbye would say that the rank had done its work.
            job.reportDying();
            engine.fail(new Failure(Reason.JOB_FAILED, "rank " + rank() + " has left its session with an exception"));
        } else if (job.awaitsExceptions() && size() > 1 && WayOut.HANDLING.isTaken()) {
            job.announceException();
        }
        Closing rest = Closing.run(engine);
        communicators.otherJobs().close();
        job.linker().stop();
        Linger linger = new Linger(network, job);
        // Takes in the news of links that came too late for the engine.
        Errand.run(engine, () -> {});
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
            linger.leaveOnceDrained();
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
