package io.tandem.launcher.internal.host;

import java.util.ArrayList;
import java.util.List;

/**
 * The methods at which the JIT is to cut Tandem's code into pieces. It would otherwise compile the lane anew into
 * every caller, and again whenever a program first takes a new path through it. With a rank on every core, the job stands
 * nearly still meanwhile. The cuts halve that time, at the price of a few calls.
 */
final class CompilerHints {
    /** Each is a class, "::" and a method. A star stands for any start or end of the method's name. */
    static final List<String> COMPILED_APART = compiledApart();

    /** The names of Cannon's vector tiles start so. */
    static final List<String> TILES =
            List.of("io.tandem.cannon.internal.kernel.Tile", "io.tandem.cannon.internal.kernel.FloatTile");

    private static final int DELAY = 8;

    private CompilerHints() {}

    /** Has the optimising compiler wait {@link #DELAY} times as long as it does by default. */
    static List<String> lateThresholds() {
        return List.of(
                "-XX:Tier4InvocationThreshold=" + 5_000 * DELAY,
                "-XX:Tier4CompileThreshold=" + 15_000 * DELAY,
                "-XX:Tier4BackEdgeThreshold=" + 40_000 * DELAY);
    }

    /** Undoes {@link #lateThresholds} for the tiles, since Cannon stands still until they are optimised. */
    static List<String> tilesAsSoonAsUsual() {
        List<String> flags = new ArrayList<>();
        for (String tile : TILES) {
            flags.add("-XX:CompileCommand=CompileThresholdScaling," + tile + "*::multiply," + 1.0 / DELAY);
        }
        return flags;
    }

    static List<String> flags() {
        List<String> flags = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
        for (String method : COMPILED_APART) {
            flags.add("-XX:CompileCommand=dontinline," + method);
        }
        return flags;
    }

    private static List<String> compiledApart() {
        List<String> methods = new ArrayList<>();
        add(
                methods,
                "io.tandem.transport.internal",
                "Bytes::copy host.HostNetwork::poll tcp.TcpLink::write tcp.TcpReader::read tcp.Lookahead::fill");
        add(
                methods,
                "io.tandem.transport.internal.ring",
                "Words::get Words::set RingLink::awaitCell RingWriter::write");
        add(methods, "io.tandem.transport.internal.ring", "RingReader::peek RingReader::take RingReader::read");
        add(
                methods,
                "io.tandem.internal.drive",
                "Baton::doWork Baton::run Driver::*enter Driver::leave Driver::takeTurn Driver::run");
        add(
                methods,
                "io.tandem.internal.engine",
                "Operation::block Operation::tryAwait Operation::finish Buffers::source");
        add(
                methods,
                "io.tandem.internal.engine",
                "Engine::finishParked Engine::settleBacklog Outbox::pump Peer::*Frame");
        add(
                methods,
                "io.tandem.internal.data",
                "MemorySpan::as MemorySpan::mayOverlap Spans::ofBuffer Spans::ofSegment Spans::rowOf Spans::ofRows"
                        + " RowsMemory::move");
        add(
                methods,
                "io.tandem.internal.message",
                "Messenger::*send Messenger::*recv Messenger::startSend Messenger::throughLane");
        add(methods, "io.tandem.internal.message", "Lane::send Lane::find Lane::linger Lane::take Transfer::beginStep");
        add(methods, "io.tandem.internal.collective", "CollectiveForm::all* Filling::reduction Filling::counted");
        add(
                methods,
                "io.tandem.internal.collective",
                "CollectiveCall::begunInLane Execution::prepare Execution::sprint");
        add(
                methods,
                "io.tandem.internal.collective",
                "Execution::reduce Sprint::send Sprint::receive* Sprint::copy Task::start*");
        add(methods, "io.tandem.internal.reduce", "Reducer::reduce Reducer::copy");
        add(methods, "mpi", "Buffers::view Buffers::blocks CollectiveCalls::allReduce CollectiveCalls::allToAllv");
        return List.copyOf(methods);
    }

    private static void add(List<String> methods, String packageName, String names) {
        for (String name : names.split(" ", -1)) {
            methods.add(packageName + "." + name);
        }
    }
}
