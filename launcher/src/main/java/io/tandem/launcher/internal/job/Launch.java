package io.tandem.launcher.internal.job;

import io.tandem.internal.job.Coordinator;
import io.tandem.internal.job.Failure;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.Host;
import io.tandem.launcher.internal.host.LocalHost;
import io.tandem.launcher.internal.host.Order;
import io.tandem.launcher.internal.host.RankEvents;
import io.tandem.launcher.internal.insight.HangReport;
import io.tandem.launcher.internal.insight.Insights;
import io.tandem.launcher.internal.output.Channel;
import io.tandem.launcher.internal.output.Console;
import io.tandem.launcher.internal.placement.HostEntry;
import io.tandem.launcher.internal.program.Installation;
import io.tandem.launcher.internal.program.Program;
import io.tandem.launcher.internal.ssh.Ssh;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of a job: dial the hosts, place the ranks, prepare every host, and run the ranks. */
final class Launch {
    /** The JVM's own default, for a program that may share its host. */
    private static final int USER_HEAP_PERCENT = 25;

    private static final int BUILT_IN_HEAP_PERCENT = 80;

    private final JobSettings settings;
    private final Program program;
    private final Installation installation;
    private final Console console;
    private final Insights insights;
    private final CoordinatorEvents coordinatorEvents;
    private final Map<HostEntry, Host> hosts = new ConcurrentHashMap<>();
    private @Nullable Ssh ssh;
    private @Nullable Coordinator started;
    private int jobSize;
    private boolean stopped;

    Launch(JobSettings settings, Program program, Installation installation, Console console, Verdict verdict) {
        this.settings = settings;
        this.program = program;
        this.installation = installation;
        this.console = console;
        insights = new Insights(settings.profile(), settings.trace());
        coordinatorEvents = new CoordinatorEvents(verdict, insights, program.origin() != Program.Origin.USER);
    }

    /** Returns when every rank has ended, its output has been written and any failure has reached the verdict. */
    void run() {
        settings.placement().candidates().forEach(this::dial);
        Map<HostEntry, List<Integer>> ranks = settings.placement().place(this::coresOf);
        hosts.keySet().stream()
                .filter(entry -> !ranks.containsKey(entry))
                .forEach(unused -> Threads.start("release", host(unused)::stop));

        long remoteHosts = ranks.keySet().stream()
                .filter(entry -> !settings.here().is(entry))
                .count();
        List<InetAddress> addresses = OwnAddresses.of(settings.network(), remoteHosts > 0, remoteHosts < ranks.size());
        int size = ranks.values().stream().mapToInt(List::size).sum();
        Coordinator coordinator = startCoordinator(size, remoteHosts == 0);

        // No rank starts until all hosts are ready, so that a slow copy cannot use up the time to join.
        Map<HostEntry, Order> orders = new ConcurrentHashMap<>();
        onEach(ranks, entry -> orders.put(entry, prepare(entry, valueOf(ranks, entry), coordinator, addresses)));
        onEach(ranks, entry -> host(entry).run(valueOf(orders, entry), new Events(name(entry), coordinator)));
        coordinatorEvents.awaitEnd();
    }

    /** Asks the ranks what they are doing, if there are any yet. Blocks for their answers. */
    Optional<String> hangReport() {
        Coordinator coordinator;
        int size;
        synchronized (this) {
            coordinator = started;
            size = jobSize;
        }
        return coordinator == null ? Optional.empty() : Optional.of(HangReport.of(coordinator, size));
    }

    /** Prints the profile and writes the trace, if they were asked for. */
    synchronized void reportInsights() {
        insights.report(jobSize, console::say);
    }

    void signal(int number) {
        Threads.inParallel("signal", List.copyOf(hosts.values()), host -> host.signal(number));
    }

    /** See {@link CoordinatorEvents#awaitHooks}. */
    Optional<BitSet> awaitHooks() {
        int size;
        synchronized (this) {
            size = jobSize;
        }
        return coordinatorEvents.awaitHooks(size, settings.grace());
    }

    /** Returns the failure that the coordinator has found, which a signal may have kept from the verdict. */
    Optional<Failure> failure() {
        return coordinatorEvents.failure();
    }

    /** Makes every rank that is tied to the coordinator exit. */
    synchronized void announce(Failure failure) {
        if (started != null) {
            started.fail(failure.message(), failure.exitCode());
        }
    }

    void stop() {
        Coordinator coordinator;
        synchronized (this) {
            stopped = true;
            coordinator = started;
        }
        Threads.inParallel("stop", List.copyOf(hosts.values()), Host::stop);
        if (coordinator != null) {
            coordinator.close();
        }
    }

    private synchronized void dial(HostEntry entry) {
        requireRunning();
        if (settings.here().is(entry)) {
            hosts.put(entry, new LocalHost(null));
        } else {
            ssh = ssh != null ? ssh : new Ssh(settings.ssh(), installation.launcherJar(), settings.variables());
            hosts.put(entry, ssh.dial(entry.destination()));
        }
    }

    private int coresOf(HostEntry entry) {
        try {
            return host(entry).cores();
        } catch (LaunchException e) {
            throw onHost(entry, e);
        }
    }

    private synchronized Coordinator startCoordinator(int size, boolean oneHost) {
        requireRunning();
        try {
            String secret = io.tandem.internal.job.Job.newSecret();
            started = Coordinator.start(
                    size, secret, settings.trustedNetwork(), oneHost, settings.portRange(), coordinatorEvents);
            jobSize = size;
            return started;
        } catch (IllegalArgumentException | UncheckedIOException e) {
            throw new LaunchException(String.valueOf(e.getMessage()));
        }
    }

    private Order prepare(HostEntry entry, List<Integer> ranks, Coordinator coordinator, List<InetAddress> addresses) {
        InetAddress route = host(entry).routeTo(addresses, coordinator.port());
        Map<String, String> variables = new HashMap<>(settings.variables());
        variables.putAll(coordinator.variablesFor(ranks.getFirst(), route.getHostAddress()));
        variables.put("TANDEM_HOST", name(entry));
        List<Path> classPath = new ArrayList<>(installation.rankClassPath());
        classPath.addAll(program.classPath());
        boolean usersOwn = program.origin() == Program.Origin.USER;
        return new Order(
                coordinator.jobId(),
                ranks,
                variables,
                program.jvmOptions(),
                host(entry).provide(classPath.stream().distinct().toList()),
                Stream.concat(Stream.of(program.mainClass()), program.arguments().stream())
                        .toList(),
                usersOwn ? USER_HEAP_PERCENT : BUILT_IN_HEAP_PERCENT,
                Objects.requireNonNullElse(settings.directory(), Path.of(""))
                        .toAbsolutePath()
                        .toString(),
                settings.directory() != null || program.origin() == Program.Origin.BUILT_IN_WITH_FILES,
                usersOwn,
                settings.binding(),
                (int) settings.grace().toMillis());
    }

    private void onEach(Map<HostEntry, List<Integer>> ranks, Consumer<HostEntry> step) {
        Threads.inParallel("host", ranks.keySet(), entry -> {
            try {
                step.accept(entry);
            } catch (LaunchException e) {
                throw onHost(entry, e);
            }
        });
    }

    private LaunchException onHost(HostEntry entry, LaunchException cause) {
        return new LaunchException("host " + name(entry) + ": " + cause.getMessage());
    }

    private void requireRunning() {
        if (stopped) {
            throw new LaunchException("the job has been stopped");
        }
    }

    private String name(HostEntry entry) {
        return settings.here().nameOf(entry);
    }

    private Host host(HostEntry entry) {
        return valueOf(hosts, entry);
    }

    private static <T> T valueOf(Map<HostEntry, T> values, HostEntry entry) {
        return Objects.requireNonNull(values.get(entry));
    }

    private final class Events implements RankEvents {
        private final String host;
        private final Coordinator coordinator;

        Events(String host, Coordinator coordinator) {
            this.host = host;
            this.coordinator = coordinator;
        }

        @Override
        public void output(int rank, Channel channel, byte[] bytes) {
            if (!coordinatorEvents.cameTooLate(rank)) {
                console.write(rank, channel, bytes);
            }
        }

        @Override
        public void bound(int rank, String cores) {
            if (settings.reportBindings()) {
                console.say("rank " + rank + " on " + host + " is " + cores);
            }
        }

        @Override
        public void exited(int rank, int exitCode) {
            coordinatorEvents.exited(rank, exitCode);
            coordinator.rankExited(rank, host, exitCode, ExitCodes.describe(exitCode));
        }
    }
}
