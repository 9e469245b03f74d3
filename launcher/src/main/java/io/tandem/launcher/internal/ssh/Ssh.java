package io.tandem.launcher.internal.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.host.Host;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Dials one job's remote hosts, and holds what is the same for all of them. */
public final class Ssh {
    /** No prompt, which parallel connections would garble; and a pulled cable shows within 20 s. */
    private static final List<String> OPTIONS = List.of(
            "-T", "-oBatchMode=yes", "-oConnectTimeout=15", "-oServerAliveInterval=5", "-oServerAliveCountMax=3");

    private static final Pattern OPEN_SSH = Pattern.compile("(?s)\\s*(\\S*/)?ssh(\\s.*)?");

    /** Variables that matter before there is an agent to set them. */
    private static final List<String> FOR_THE_SHELL = List.of("JAVA_HOME", "XDG_CACHE_HOME");

    private final String command;
    private final byte[] agentJar;
    private final byte[] script;
    private final Map<Path, Bundle> bundles = new ConcurrentHashMap<>();

    /** @param command a shell command, which is given a destination and then what to run there */
    public Ssh(String command, Path launcherJar, Map<String, String> variables) {
        this.command = command;
        try {
            agentJar = Files.readAllBytes(launcherJar);
            StringBuilder text = new StringBuilder(resource("java-env.sh")).append(resource("start-agent.sh"));
            for (String name : FOR_THE_SHELL) {
                if (variables.containsKey(name)) {
                    text.append("export " + name + "=" + quote(variables.get(name)) + "\n");
                }
            }
            String jdk = quote(System.getProperty("java.home"));
            text.append("start_agent " + bundle(launcherJar).digest() + " " + agentJar.length + " " + jdk + "\n");
            script = text.toString().getBytes(UTF_8);
        } catch (IOException e) {
            throw new LaunchException("cannot read " + launcherJar, e);
        }
    }

    /** Starts to connect, and returns at once. */
    public Host dial(String destination) {
        // Ctrl-C and schedulers signal ssh too, which must stay to carry the signal there and the hooks' output back.
        String shell = "trap '' HUP INT TERM; exec " + command + " \"$@\"";
        // The user's own options come first, and ssh keeps the first value that it is given.
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", shell, "sh"));
        if (OPEN_SSH.matcher(command).matches()) {
            words.addAll(OPTIONS);
        }
        // A single word means the same to every login shell.
        words.addAll(List.of(destination, "sh"));
        try {
            return new RemoteHost(new SshProcess(new ProcessBuilder(words).start(), destination), this);
        } catch (IOException e) {
            throw new LaunchException("cannot start ssh", e);
        }
    }

    byte[] script() {
        return script;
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
        try (InputStream in = Objects.requireNonNull(Ssh.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
