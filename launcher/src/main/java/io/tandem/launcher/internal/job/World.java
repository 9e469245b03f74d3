package io.tandem.launcher.internal.job;

import io.tandem.internal.launch.Supervisor;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.Binding;
import io.tandem.launcher.internal.host.Debuggee;
import io.tandem.launcher.internal.host.Host;
import io.tandem.launcher.internal.host.Order;
import io.tandem.launcher.internal.host.RankEvents;
import io.tandem.launcher.internal.output.Channel;
import io.tandem.launcher.internal.output.Console;
import io.tandem.launcher.internal.placement.HostEntry;
import io.tandem.launcher.internal.program.Installation;
import io.tandem.launcher.internal.program.ModulePath;
import io.tandem.launcher.internal.program.Program;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The ranks of one job, which is the command's own or one that has been spawned: their coordinator, and their hosts. */
final class World {
    /** The JVM's own default, for a program that may share its host. */
    private static final int USER_HEAP_PERCENT = 25;

    private static final int BUILT_IN_HEAP_PERCENT = 80;

    /** The ranks that run one program on one host. */
    record Part(HostEntry entry, Host host, Program program, List<Integer> ranks, Map<String, String> variables) {}

    private final JobSettings settings;
    private final Installation installation;
    private final Console console;
    private final Slots slots;
    private final CoordinatorEvents events;
    private final List<Part> parts;
    private final int firstLabel;
    private final Supervisor supervisor;
    private final List<InetAddress> addresses;

    /** @param firstLabel what its rank 0 is called in the output, where spawned ranks follow the others */
    World(
            JobSettings settings,
            Installation installation,
            Console console,
            Slots slots,
            CoordinatorEvents events,
            List<Part> parts,
            int firstLabel,
            Supervisor.Keys keys) {
        this.settings = settings;
        this.installation = installation;
        this.console = console;
        this.slots = slots;
        this.events = events;
        this.parts = parts;
        this.firstLabel = firstLabel;
        long remoteParts =
                parts.stream().filter(part -> !settings.here().is(part.entry())).count();
        try {
            addresses = Supervisor.addresses(settings.variables(), remoteParts > 0, remoteParts < parts.size());
            supervisor = new Supervisor(size(), keys, settings.variables(), remoteParts == 0, events);
        } catch (SocketException e) {
            throw new LaunchException("cannot list this host's addresses", e);
        } catch (IllegalArgumentException | UncheckedIOException e) {
            throw new LaunchException(String.valueOf(e.getMessage()));
        }
        events.attach(supervisor);
    }

    int size() {
        return parts.stream().mapToInt(part -> part.ranks().size()).sum();
    }

    int firstLabel() {
        return firstLabel;
    }

    Supervisor supervisor() {
        return supervisor;
    }

    CoordinatorEvents events() {
        return events;
    }

    /** Returns when every rank has ended, its output has been written and any failure has been reported. */
    void run() {
        Debuggee.in(settings.variables()).filter(_ -> firstLabel == 0).ifPresent(this::announce);
        // No rank starts until all hosts are ready, so that a slow copy cannot use up the time to join.
        Map<Part, Order> orders = new ConcurrentHashMap<>();
        onEach(part -> orders.put(part, prepare(part)));
        events.onEndWithStragglers(() ->
                Threads.start("stragglers", () -> onEach(part -> part.host().stop())));
        onEach(part -> run(part, Objects.requireNonNull(orders.get(part))));
        events.awaitEnd();
    }

    private void run(Part part, Order order) {
        try {
            part.host().run(order, new Events(name(part)));
        } catch (LaunchException e) {
            if (!events.survives()) {
                throw e;
            }
            // What follows the first line is advice for a job that cannot start.
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            part.ranks().forEach(rank -> supervisor.rankLost(rank, "is lost with its host: " + cause, 1));
        }
    }

    private Order prepare(Part part) {
        InetAddress route = part.host().routeTo(addresses, supervisor.port());
        Map<String, String> variables = new HashMap<>(settings.variables());
        variables.putAll(part.variables());
        variables.putAll(supervisor.variablesFor(part.ranks().getFirst(), route.getHostAddress()));
        variables.put("TANDEM_HOST", name(part));
        Program program = part.program();
        boolean usersOwn = program.origin() == Program.Origin.USER;
        return new Order(
                supervisor.jobId(),
                part.ranks(),
                variables,
                jvmOptions(part, program),
                classPath(part, program),
                program.mainAndArguments(),
                usersOwn ? USER_HEAP_PERCENT : BUILT_IN_HEAP_PERCENT,
                Objects.requireNonNullElse(settings.directory(), Path.of(""))
                        .toAbsolutePath()
                        .toString(),
                settings.directory() != null || program.origin() == Program.Origin.BUILT_IN_WITH_FILES,
                usersOwn && firstLabel == 0,
                // The first ranks may hold the very cores that a spawned one would be given.
                firstLabel == 0
                        ? settings.binding()
                        : new Binding(Binding.When.NEVER, settings.binding().cpusPerRank(), true),
                (int) settings.grace().toMillis(),
                firstLabel,
                program.later().entrySet().stream()
                        .map(next -> new Order.Later(
                                next.getKey(),
                                jvmOptions(part, next.getValue()),
                                classPath(part, next.getValue()),
                                next.getValue().mainAndArguments()))
                        .toList());
    }

    private List<String> jvmOptions(Part part, Program program) {
        if (program.modulePath().isEmpty()) {
            return program.jvmOptions();
        }
        List<String> modules = part.host().provide(installation.modulePathOf(program));
        return Stream.concat(ModulePath.jvmOptions(modules).stream(), program.jvmOptions().stream())
                .toList();
    }

    private List<String> classPath(Part part, Program program) {
        return part.host().provide(installation.classPathOf(program));
    }

    private void announce(Debuggee debuggee) {
        debuggee.requireAmong(size());
        parts.stream()
                .filter(part -> part.ranks().contains(debuggee.rank()))
                .forEach(part ->
                        console.say(debuggee.advice(name(part), port -> settings.debugger(part.entry(), port))));
    }

    private void onEach(Consumer<Part> step) {
        Threads.inParallel("host", parts, part -> {
            try {
                step.accept(part);
            } catch (LaunchException e) {
                throw e.onHost(name(part));
            }
        });
    }

    private String name(Part part) {
        return settings.here().nameOf(part.entry());
    }

    private final class Events implements RankEvents {
        private final String host;

        Events(String host) {
            this.host = host;
        }

        @Override
        public void output(int rank, Channel channel, byte[] bytes) {
            if (!events.cameTooLate(rank)) {
                console.write(firstLabel + rank, channel, bytes);
            }
        }

        @Override
        public void bound(int rank, String cores) {
            if (settings.reportBindings()) {
                console.say("rank " + (firstLabel + rank) + " on " + host + " is " + cores);
            }
        }

        @Override
        public void exited(int rank, int exitCode) {
            slots.vacate(firstLabel + rank);
            events.exited(rank, exitCode);
            supervisor.rankExited(rank, host, exitCode, ExitCodes.describe(exitCode));
        }
    }
}
