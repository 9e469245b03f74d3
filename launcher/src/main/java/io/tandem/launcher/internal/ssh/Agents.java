package io.tandem.launcher.internal.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.internal.launch.Supervisor;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.Host;
import io.tandem.launcher.internal.host.StartupCache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Dials one job's remote hosts, and holds what is the same for all of them. */
public final class Agents {
    /** Variables that matter before there is an agent to set them. */
    private static final List<String> FOR_THE_SHELL = List.of("JAVA_HOME", "XDG_CACHE_HOME");

    private final byte[] agentJar;
    private final String script;
    private final Redial redial = new Redial();
    private final Map<Path, Bundle> bundles = new ConcurrentHashMap<>();

    public Agents(Path launcherJar, Map<String, String> variables) {
        try {
            agentJar = Files.readAllBytes(launcherJar);
            StringBuilder text = new StringBuilder(resource("java-env.sh")).append(resource("start-agent.sh"));
            for (String name : FOR_THE_SHELL) {
                if (variables.containsKey(name)) {
                    text.append("export " + name + "=" + quote(variables.get(name)) + "\n");
                }
            }
            text.append("start_agent " + bundle(launcherJar).digest() + " " + agentJar.length);
            Stream.of(
                            System.getProperty("java.home"),
                            StartupCache.folder(),
                            StartupCache.identity(),
                            System.getProperty("java.class.path"))
                    .forEach(word -> text.append(" " + quote(word)));
            text.append("\n");
            script = text.toString();
        } catch (IOException e) {
            throw new LaunchException("cannot read " + launcherJar, e);
        }
    }

    /** Starts to connect, and returns at once. */
    public Host dial(Carrier carrier) {
        return new RemoteHost(carrier, this);
    }

    /** Starts on the work that these hosts will need, since logging in to them takes a while. */
    public void prepareMeanwhile(List<Path> files, Supervisor.Keys keys) {
        Threads.start("prepare", () -> {
            try {
                files.forEach(this::bundle);
                keys.prepare();
            } catch (LaunchException | IllegalArgumentException | IOException _) {
                // The job meets the same fault where it needs the work, and reports it there.
            }
        });
    }

    Redial redial() {
        return redial;
    }

    byte[] script(Carrier carrier) {
        StringBuilder text = new StringBuilder();
        carrier.variables()
                .forEach((name, value) ->
                        text.append("[ -n \"${" + name + "+set}\" ] || export " + name + "=" + quote(value) + "\n"));
        return text.append(script).toString().getBytes(UTF_8);
    }

    byte[] agentJar() {
        return agentJar;
    }

    Bundle bundle(Path entry) {
        return bundles.computeIfAbsent(
                entry, _ -> Bundle.of(entry, Path.of("").toAbsolutePath().startsWith(entry)));
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Agents.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
