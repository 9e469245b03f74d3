package io.tandem.internal.job.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.proof.Secret;
import io.tandem.internal.job.wire.NameAction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/**
 * The published names of ports. Each is a file in the user's cache, named by its signature, so that just the jobs with
 * one secret find it.
 */
public final class Names {
    private final Secret secret;
    private final Map<Path, String> published = new HashMap<>();

    public Names(Secret secret) {
        this.secret = secret;
    }

    /** Returns the port that had the name, or an empty text. */
    public synchronized String serve(NameAction action, String service, String port) throws IOException {
        String cache = new Variables(System.getenv()).get("XDG_CACHE_HOME");
        Path folder = (cache != null ? Path.of(cache) : Path.of(System.getProperty("user.home"), ".cache"))
                .resolve("tandem", "names");
        Path file = folder.resolve(HexFormat.of().formatHex(secret.sign(("name " + service).getBytes(UTF_8))));
        String before = read(file);
        if (action == NameAction.PUBLISH) {
            Path draft = Files.writeString(Files.createTempFile(Files.createDirectories(folder), "new", ""), port);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            published.put(file, port);
        } else if (action == NameAction.UNPUBLISH) {
            Files.deleteIfExists(file);
            published.remove(file);
        }
        return before;
    }

    /** Withdraws this job's names, unless another job has taken them over. */
    public synchronized void close() {
        published.forEach((file, port) -> {
            try {
                if (read(file).equals(port)) {
                    Files.delete(file);
                }
            } catch (IOException _) {
                // The name then leads to a closed port, as after a crash.
            }
        });
    }

    private static String read(Path file) throws IOException {
        try {
            return Files.readString(file);
        } catch (NoSuchFileException e) {
            return "";
        }
    }
}
