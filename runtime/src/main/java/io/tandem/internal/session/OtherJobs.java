package io.tandem.internal.session;

import io.tandem.Intercommunicator;
import io.tandem.Port;
import io.tandem.Spawn;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.job.Membership;
import io.tandem.internal.job.link.Line;
import io.tandem.internal.job.link.Links;
import io.tandem.internal.job.link.OpenPort;
import io.tandem.internal.job.wire.NameAction;
import io.tandem.internal.news.SpawnOrder;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A session's ways to meet another job: starting it, accepting it and connecting to it, and the names of ports. */
final class OtherJobs {
    private final Communicators maker;
    private final Membership job;
    private final Set<OpenPort> ports = ConcurrentHashMap.newKeySet();

    OtherJobs(Communicators maker, Membership job) {
        this.maker = maker;
        this.job = job;
    }

    Intercommunicator spawn(RankCommunicator parents, int root, Spawn[] programs) {
        return Meeting.hold(maker, parents, root, "spawn", Meeting.Side.FIRST, () -> {
            if (programs.length == 0) {
                throw new IllegalArgumentException("the root named no program");
            }
            if (!job.awaitsExceptions()) {
                throw new IOException(SpawnOrder.NO_LAUNCHER);
            }
            keepMoving(parents);
            try (OpenPort port = links().openPort(true)) {
                CompletableFuture<String> refusal =
                        job.spawn(new SpawnOrder(port.name(), job.survives(), List.of(programs)));
                AtomicBoolean met = new AtomicBoolean();
                Line line = port.accept(() -> {
                    keepMoving(parents);
                    // Later, the new job may have had its last word and ended before this rank has read that.
                    if (!met.get() && refusal.isDone()) {
                        await("", refusal);
                    }
                });
                met.set(true);
                return Bridge.over(line);
            }
        });
    }

    Intercommunicator accept(RankCommunicator own, @Nullable Port port, int root) {
        return Meeting.hold(maker, own, root, "accept", Meeting.Side.FIRST, () -> {
            if (!(port instanceof OpenPort open)) {
                throw new IllegalArgumentException("the root needs a port from Session.openPort()");
            }
            return Bridge.over(open.accept(() -> keepMoving(own)));
        });
    }

    Intercommunicator connect(RankCommunicator own, @Nullable String portName, int root) {
        return Meeting.hold(
                maker,
                own,
                root,
                "connect",
                Meeting.Side.SECOND,
                () -> Bridge.over(links().connect(String.valueOf(portName), () -> keepMoving(own))));
    }

    Port openPort() {
        try {
            keepMoving(maker.self());
            OpenPort port = links().openPort(false);
            ports.removeIf(OpenPort::isClosed);
            ports.add(port);
            return port;
        } catch (IOException e) {
            throw new TandemException(
                    Reason.JOIN_FAILED, "rank " + job.rank() + " cannot open a port: " + e.getMessage(), e);
        }
    }

    /** Returns the port that had the name before. */
    Optional<String> name(NameAction action, String service, String port) {
        keepMoving(maker.self());
        String before = await("the name \"" + service + "\" cannot be used: ", job.name(action, service, port));
        return before.isEmpty() ? Optional.empty() : Optional.of(before);
    }

    Links links() throws IOException {
        Links links = job.links();
        if (links == null) {
            throw new IOException(ThreadJob.NO_SOCKETS);
        }
        return links;
    }

    void close() {
        ports.forEach(Port::close);
    }

    /** For a caller that waits outside the engine. */
    private void keepMoving(RankCommunicator callers) {
        maker.office().engine().driver().progress();
        Failure refusal = maker.office().whyBroken(callers.context());
        if (refusal != null) {
            throw new TandemException(refusal.reason(), refusal.text());
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new TandemException(Reason.INTERRUPTED, "rank " + job.rank() + " was interrupted");
        }
    }

    private static String await(String subject, CompletableFuture<String> reply) {
        try {
            return reply.join();
        } catch (CompletionException e) {
            throw new TandemException(
                    Reason.JOIN_FAILED,
                    subject + Objects.requireNonNull(e.getCause()).getMessage());
        }
    }
}
