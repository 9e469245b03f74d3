package io.tandem.launcher.internal.job;

import io.tandem.internal.launch.Supervisor;
import io.tandem.internal.news.JobFailure;
import io.tandem.internal.news.SpawnOrder;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.Host;
import io.tandem.launcher.internal.host.LocalHost;
import io.tandem.launcher.internal.insight.Insights;
import io.tandem.launcher.internal.output.Console;
import io.tandem.launcher.internal.placement.HostEntry;
import io.tandem.launcher.internal.program.Installation;
import io.tandem.launcher.internal.program.Program;
import io.tandem.launcher.internal.ssh.Agents;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that the command starts: it dials the hosts, places and runs the first {@link World}, and then those that are spawned. */
final class Launch {
    private final JobSettings settings;
    private final Program program;
    private final Function<List<String>, Program> spawned;
    private final Installation installation;
    private final Console console;
    private final Verdict verdict;
    private final Insights insights;
    private final Slots slots;
    private final List<Host> hosts = new ArrayList<>();
    private final List<World> worlds = new ArrayList<>();
    private final Queue<Thread> errands = new ConcurrentLinkedQueue<>();
    private final AtomicInteger spawns = new AtomicInteger();
    private volatile @Nullable JobFailure firstDeath;
    private volatile boolean anySurvived;
    private @Nullable Agents agents;
    private Supervisor.@Nullable Keys keys;
    private boolean stopped;

    Launch(
            JobSettings settings,
            Program program,
            Function<List<String>, Program> spawned,
            Installation installation,
            Console console,
            Verdict verdict) {
        this.settings = settings;
        this.program = program;
        this.spawned = spawned;
        this.installation = installation;
        this.console = console;
        this.verdict = verdict;
        insights = new Insights(settings.profile(), settings.trace());
        slots = new Slots(settings.placement().hosts().entries(), settings.here());
    }

    /** Returns when every rank has ended, its output has been written and any failure has reached the verdict. */
    void run() {
        Map<HostEntry, Host> dialled = new HashMap<>();
        settings.placement().candidates().forEach(entry -> dialled.put(entry, dial(entry)));
        if (agents != null) {
            List<Path> files = new ArrayList<>(installation.classPathOf(program));
            files.addAll(installation.modulePathOf(program));
            agents.prepareMeanwhile(files, keys());
        }
        Map<HostEntry, List<Integer>> ranks =
                settings.placement().place(entry -> coresOf(entry, Objects.requireNonNull(dialled.get(entry))));
        slots.fill(ranks);
        List<World.Part> parts = new ArrayList<>();
        ranks.forEach((entry, own) -> parts.add(
                new World.Part(entry, Objects.requireNonNull(dialled.remove(entry)), program, own, variables(""))));
        dialled.values().forEach(unused -> Threads.start("release", unused::stop));
        run(open(
                parts,
                0,
                new CoordinatorEvents(
                        verdict, insights, program.origin() != Program.Origin.USER, new News(0, "", _ -> {}))));
        for (Thread errand = errands.poll(); errand != null; errand = errands.poll()) {
            Threads.join(errand);
        }
        JobFailure death = firstDeath;
        if (death != null && !anySurvived) {
            verdict.fail("no rank has survived", death.exitCode());
        }
    }

    /** Asks the ranks what they are doing, if there are any yet. Blocks for their answers. */
    Optional<String> hangReport() {
        return worlds().stream()
                .map(world -> world.events().title() + world.supervisor().hangReport())
                .reduce((one, other) -> one + "\n" + other);
    }

    /** Prints the profile and writes the trace, if they were asked for. */
    void reportInsights() {
        insights.report(worlds().stream().findFirst().map(World::size).orElse(0), console::say);
    }

    void signal(int number) {
        Threads.inParallel("signal", hosts(), host -> host.signal(number));
    }

    /** See {@link CoordinatorEvents#awaitHooks}. The ranks go by their labels. */
    Optional<BitSet> awaitHooks() {
        long endNs = System.nanoTime() + settings.grace().toNanos();
        BitSet late = new BitSet();
        for (World world : worlds()) {
            Optional<BitSet> own = world.events().awaitHooks(world.size(), endNs);
            if (own.isEmpty()) {
                return own;
            }
            own.get().stream().forEach(rank -> late.set(world.firstLabel() + rank));
        }
        return Optional.of(late);
    }

    /** Returns the failure that a coordinator has found, which a signal may have kept from the verdict. */
    Optional<JobFailure> failure() {
        return worlds().stream()
                .flatMap(world -> world.events().failure().stream())
                .findFirst();
    }

    /** Makes every rank that is tied to a coordinator exit. */
    void announce(JobFailure failure) {
        worlds().forEach(world -> world.supervisor().fail(failure.message(), failure.exitCode()));
    }

    void stop() {
        synchronized (this) {
            stopped = true;
        }
        Threads.inParallel("stop", hosts(), Host::stop);
        worlds().forEach(world -> world.supervisor().close());
    }

    private void run(World world) {
        world.run();
        if (world.events().survives() && world.events().deaths() < world.size()) {
            anySurvived = true;
        }
    }

    /** Each spawn has hosts of its own, so that its ranks can be stopped without the others. */
    private void spawn(SpawnOrder order, Consumer<String> refusal) {
        List<World.Part> parts = new ArrayList<>();
        List<HostEntry> places = new ArrayList<>();
        int firstLabel = -1;
        World world = null;
        try {
            List<Program> programs = order.programs().stream()
                    .map(each -> spawned.apply(each.command()))
                    .toList();
            firstLabel = slots.place(order.programs(), places::add);
            for (int i = 0, rank = 0;
                    i < programs.size();
                    rank += order.programs().get(i++).ranks()) {
                Program next = programs.get(i);
                IntStream.range(rank, rank + order.programs().get(i).ranks())
                        .boxed()
                        .collect(Collectors.groupingBy(places::get))
                        .forEach((entry, ranks) ->
                                parts.add(new World.Part(entry, dial(entry), next, ranks, variables(order))));
            }
            for (World.Part part : parts) {
                part.variables()
                        .put(
                                "TANDEM_OVERSUBSCRIBED",
                                String.valueOf(slots.load(part.entry()) > coresOf(part.entry(), part.host())));
            }
            String title = "in spawned job " + spawns.incrementAndGet() + " ("
                    + programs.getFirst().mainClass() + "), ";
            world = open(
                    parts,
                    firstLabel,
                    new CoordinatorEvents(
                            verdict, new Insights(false, null), false, new News(firstLabel, title, refusal)));
            run(world);
            refusal.accept(title + "the ranks ended without opening a session");
        } catch (RuntimeException e) {
            String cause = e instanceof LaunchException ? String.valueOf(e.getMessage()) : e.toString();
            refusal.accept(cause);
            if (world != null && world.events().hasFormed()) {
                verdict.fail(world.events().title() + cause, 1);
            }
        } finally {
            retire(parts, world);
            IntStream.range(firstLabel, firstLabel + (firstLabel < 0 ? 0 : places.size()))
                    .forEach(slots::vacate);
        }
    }

    private void retire(List<World.Part> parts, @Nullable World world) {
        Threads.inParallel("stop", parts, part -> part.host().stop());
        if (world != null) {
            world.supervisor().close();
        }
        synchronized (this) {
            parts.forEach(part -> hosts.remove(part.host()));
            worlds.remove(world);
        }
    }

    private Map<String, String> variables(SpawnOrder order) {
        Map<String, String> variables = variables(order.port());
        variables.putAll(Map.of(
                "TANDEM_SURVIVE",
                String.valueOf(order.survives()),
                "TANDEM_PROFILE",
                "false",
                "TANDEM_TRACE",
                "false"));
        return variables;
    }

    private Map<String, String> variables(String parentPort) {
        boolean otherHosts = !settings.placement().hosts().entries().stream().allMatch(settings.here()::is);
        return new HashMap<>(Map.of(SpawnOrder.PARENT, parentPort, SpawnOrder.OTHER_HOSTS, String.valueOf(otherHosts)));
    }

    private synchronized Host dial(HostEntry entry) {
        requireRunning();
        if (settings.here().is(entry)) {
            hosts.add(new LocalHost(null));
        } else {
            agents = agents != null ? agents : new Agents(installation.launcherJar(), settings.variables());
            hosts.add(agents.dial(settings.carrierTo(entry)));
        }
        return hosts.getLast();
    }

    private int coresOf(HostEntry entry, Host host) {
        try {
            return host.cores();
        } catch (LaunchException e) {
            throw e.onHost(settings.here().nameOf(entry));
        }
    }

    private synchronized World open(List<World.Part> parts, int firstLabel, CoordinatorEvents events) {
        requireRunning();
        worlds.add(new World(settings, installation, console, slots, events, parts, firstLabel, keys()));
        return worlds.getLast();
    }

    private synchronized Supervisor.Keys keys() {
        keys = keys != null ? keys : settings.keys();
        return keys;
    }

    private synchronized List<World> worlds() {
        return List.copyOf(worlds);
    }

    private synchronized List<Host> hosts() {
        return List.copyOf(hosts);
    }

    private void requireRunning() {
        if (stopped) {
            throw new LaunchException("the job has been stopped");
        }
    }

    private final class News implements CoordinatorEvents.Owner {
        private final int firstLabel;
        private final String title;
        private final Consumer<String> toParent;

        News(int firstLabel, String title, Consumer<String> toParent) {
            this.firstLabel = firstLabel;
            this.title = title;
            this.toParent = toParent;
        }

        @Override
        public String title() {
            return title;
        }

        /** A job that never formed fails only the call that spawned it. */
        @Override
        public boolean failed(JobFailure failure, boolean formed) {
            if (firstLabel > 0 && !formed) {
                toParent.accept(title + failure.message());
                return false;
            }
            verdict.fail(new JobFailure(failure.rank(), title + failure.message(), failure.exitCode()));
            return true;
        }

        @Override
        public void died(JobFailure death) {
            firstDeath = firstDeath != null ? firstDeath : death;
            slots.died(firstLabel + death.rank());
            toParent.accept(title + death.message());
            if (verdict.signal() == 0) {
                // The coordinator's thread must not wait for a reader of the output.
                errands.add(Threads.start(
                        "death", () -> console.say("going on without a rank: " + title + death.message())));
            }
        }

        @Override
        public void spawn(SpawnOrder order, Consumer<String> refusal) {
            AtomicBoolean answered = new AtomicBoolean();
            errands.removeIf(thread -> !thread.isAlive());
            errands.add(Threads.start(
                    "spawn",
                    () -> Launch.this.spawn(order, cause -> {
                        if (!answered.getAndSet(true)) {
                            refusal.accept(cause);
                        }
                    })));
        }
    }
}
