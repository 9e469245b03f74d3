package io.tandem.internal.job;

import io.tandem.internal.job.coordinator.Names;
import io.tandem.internal.job.environment.Endpoint;
import io.tandem.internal.job.environment.Host;
import io.tandem.internal.job.environment.Place;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.link.Directory;
import io.tandem.internal.job.link.JoinSettings;
import io.tandem.internal.job.link.Links;
import io.tandem.internal.job.wire.Card;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.NameAction;
import io.tandem.internal.news.Ranks;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job of one rank without a launcher, which needs no socket and no thread until it meets another. */
final class Solo implements Membership {
    private final String jobId = HexFormat.of().toHexDigits(new SplittableRandom().nextLong());
    private final String host;
    private final FirstFailure failure = new FirstFailure();

    private final Variables variables;
    private final boolean survives;
    private final Links links = new Links(this, this::settings);
    private @Nullable Directory directory;
    private @Nullable JoinSettings settings;
    private @Nullable Names names;

    Solo(Variables variables) {
        this.variables = variables;
        host = Host.name(variables);
        survives = variables.isOn(JoinSettings.SURVIVE);
    }

    @Override
    public int rank() {
        return 0;
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public String jobId() {
        return jobId;
    }

    @Override
    public synchronized Directory directory() {
        if (directory == null) {
            long hostKey = Identity.keyOf(Host.identity(InetAddress.getLoopbackAddress()));
            directory =
                    new Directory(List.of(new Card(new Identity(Identity.keyOf(jobId), 0), host, hostKey, List.of())));
        }
        return directory;
    }

    @Override
    public boolean survives() {
        return survives;
    }

    @Override
    public Links links() {
        return links;
    }

    @Override
    public synchronized CompletableFuture<String> name(NameAction action, String service, String port) {
        names = names != null ? names : new Names(settings().security().secret);
        try {
            return CompletableFuture.completedFuture(names.serve(action, service, port));
        } catch (IOException e) {
            return CompletableFuture.failedFuture(new IOException(e.toString(), e));
        }
    }

    @Override
    public void onJobFailure(Consumer<String> listener) {
        failure.listen(listener);
    }

    @Override
    public void reportLost(int peer, String cause) {
        failure.announce(
                Ranks.name(0, host) + " " + Ranks.lostForeigner(directory().nameOf(peer), cause));
    }

    @Override
    public void reportFailure(String cause) {
        failure.announce(Ranks.name(0, host) + " " + Ranks.failed(cause));
    }

    @Override
    public void abort(int exitCode, boolean followOn) {
        failure.announce(Ranks.name(0, host) + " " + Ranks.aborted(exitCode));
    }

    @Override
    public void leave() {
        links.close();
        synchronized (this) {
            if (names != null) {
                names.close();
            }
        }
    }

    private synchronized JoinSettings settings() {
        if (settings == null) {
            settings = JoinSettings.from(variables, new Place(0, 1), new Endpoint(host, 0));
        }
        return settings;
    }
}
