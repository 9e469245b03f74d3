package io.tandem.launcher.internal.job;

import io.tandem.internal.launch.Supervisor;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.host.Binding;
import io.tandem.launcher.internal.host.Debuggee;
import io.tandem.launcher.internal.placement.HostEntry;
import io.tandem.launcher.internal.placement.Placement;
import io.tandem.launcher.internal.placement.ThisHost;
import io.tandem.launcher.internal.ssh.Carrier;
import io.tandem.launcher.internal.ssh.Srun;
import io.tandem.launcher.internal.ssh.Ssh;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a job runs.
 *
 * @param variables what ranks get on every host
 * @param directory where ranks start, if the user has chosen
 */
public record JobSettings(
        ThisHost here,
        Placement placement,
        Binding binding,
        boolean reportBindings,
        Map<String, String> variables,
        @Nullable Path directory,
        String ssh,
        boolean tagOutput,
        @Nullable Duration timeout,
        boolean profile,
        @Nullable Path trace) {

    Carrier carrierTo(HostEntry host) {
        return here.slurmNode(host).<Carrier>map(Srun::new).orElseGet(() -> new Ssh(ssh, host.destination()));
    }

    /** The user is not on the node where a batch script runs, though the launcher is. */
    String debugger(HostEntry host, String port) {
        return here.is(host) && here.slurmNode(host).isEmpty()
                ? Debuggee.attach(port)
                : carrierTo(host).debugger(port);
    }

    Duration grace() {
        return Supervisor.graceOf(variables);
    }

    Supervisor.Keys keys() {
        Map<String, String> all = new HashMap<>(System.getenv());
        all.putAll(variables);
        try {
            return new Supervisor.Keys(Supervisor.secretFor(all), variables);
        } catch (IllegalArgumentException e) {
            throw new LaunchException(String.valueOf(e.getMessage()));
        }
    }
}
