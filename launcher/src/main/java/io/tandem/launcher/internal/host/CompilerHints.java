package io.tandem.launcher.internal.host;

import java.util.ArrayList;
import java.util.List;

/**
 * The methods at which the JIT is to cut Tandem's code into pieces. It would otherwise compile the whole engine anew into
 * every caller, and again whenever a program first takes a new path through it. With a rank on every core, the job stands
 * nearly still meanwhile. The cuts halve that time, at the price of a few calls.
 */
final class CompilerHints {
    /** Each is a class, "::" and a method. A star stands for any start or end of the method's name. */
    static final List<String> COMPILED_APART = compiledApart();

    private CompilerHints() {}

    static List<String> flags() {
        List<String> flags = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
        // This code is hot in every job, so it need not prove that for as long as other code.
        for (String classes : List.of("io.tandem.internal.*", "io.tandem.transport.*", "mpi.*")) {
            flags.add("-XX:CompileCommand=CompileThresholdScaling," + classes + "::*,0.25");
        }
        for (String method : COMPILED_APART) {
            flags.add("-XX:CompileCommand=dontinline," + method);
        }
        return flags;
    }

    private static List<String> compiledApart() {
        List<String> methods = new ArrayList<>();
        add(methods, "io.tandem.transport.internal", "Bytes::*pack ring.RingWriter::write ring.RingReader::read");
        add(methods, "io.tandem.transport.internal.host", "HostNetwork::poll");
        add(methods, "io.tandem.transport.internal.tcp", "TcpReader::read TcpReader::deliver TcpLinks::select");
        add(methods, "io.tandem.transport.internal.tcp", "TcpLink::write TcpLink::offer Views::of");
        add(methods, "io.tandem.internal.drive", "Driver::runUntil Driver::await Baton::drainCommands Baton::release");
        add(methods, "io.tandem.internal.engine", "Engine::doWork Engine::settle Operation::start Operation::block");
        add(methods, "io.tandem.internal.engine", "Outbox::pump Outbox::send* Buffers::source");
        add(methods, "io.tandem.internal.data", "MemorySpan::*pack MemorySpan::as MemorySpan::overlaps*");
        add(methods, "io.tandem.internal.message", "Messenger::*send Messenger::*recv Send::begin Receive::begin");
        add(methods, "io.tandem.internal.message", "EagerProtocol::begin EagerProtocol::end Transfer::finish");
        add(methods, "io.tandem.internal.message", "PostOffice::deliver PostOffice::arrived");
        add(methods, "io.tandem.internal.message", "KeyedQueues::add KeyedQueues::remove");
        add(methods, "io.tandem.internal.collective", "CollectiveForm::all* Filling::* Side::require* Side::copy*");
        add(methods, "io.tandem.internal.collective", "CollectiveCall::reset CollectiveCall::launch Task::start");
        add(methods, "io.tandem.internal.collective", "Team::takeExecution Execution::start Execution::execute");
        add(methods, "io.tandem.internal.reduce", "Reducer::reduce Reducer::copy");
        add(methods, "mpi", "RecentViews::* Overlaps::* Transfers::* Reductions::* Request::complete");
        return List.copyOf(methods);
    }

    private static void add(List<String> methods, String packageName, String names) {
        for (String name : names.split(" ", -1)) {
            methods.add(packageName + "." + name);
        }
    }
}
