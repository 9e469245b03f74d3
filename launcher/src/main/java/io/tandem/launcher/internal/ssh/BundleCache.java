package io.tandem.launcher.internal.ssh;

import io.tandem.launcher.internal.Folders;
import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;

/** A remote host's copies of bundles, each in a folder named by its digest. Hosts and jobs may share it. */
record BundleCache(Path folder) {
    /** Returns the launcher's own path if this host sees the same files there, or else an earlier copy. */
    Optional<Path> find(Path original, boolean classesOnly, String name, String digest) {
        if (holds(original, classesOnly, digest)) {
            return Optional.of(original);
        }
        Path copy = folder.resolve(digest).resolve(name);
        return holds(copy, false, digest) ? Optional.of(copy) : Optional.empty();
    }

    static void send(Bundle bundle, WireWriter wire) throws IOException {
        wire.text(Bundle.nameOf(bundle.root())).text(bundle.digest());
        wire.texts(List.copyOf(bundle.files().keySet()));
        for (Path file : bundle.files().values()) {
            try (InputStream content = open(file)) {
                byte[] chunk;
                do {
                    chunk = content.readNBytes(WireReader.CHUNK_BYTES);
                    wire.bytes(chunk);
                } while (chunk.length > 0);
            }
        }
    }

    /** Stores what {@link #send} sends. Nobody sees the copy until it is whole and has the right digest. */
    Path receive(WireReader wire) throws IOException {
        String name = wire.text();
        String digest = wire.text();
        Path part = Files.createTempDirectory(Files.createDirectories(folder), "part.");
        try {
            for (String file : wire.texts()) {
                receiveFile(wire, part, file);
            }
            if (!Files.exists(part.resolve(name))) {
                Files.createDirectory(part.resolve(name));
            }
            if (!holds(part.resolve(name), false, digest)) {
                throw new LaunchException(name + " on the class path changed while it was being copied; try again");
            }
            return publish(part, name, digest);
        } finally {
            Folders.delete(part);
        }
    }

    private static void receiveFile(WireReader wire, Path part, String name) throws IOException {
        Path file = part.resolve(name).normalize();
        if (!file.startsWith(part)) {
            throw WireReader.garbled();
        }
        Files.createDirectories(file.resolveSibling(""));
        try (OutputStream content = Files.newOutputStream(file)) {
            for (byte[] chunk = wire.bytes(); chunk.length > 0; chunk = wire.bytes()) {
                content.write(chunk);
            }
        }
    }

    private Path publish(Path part, String name, String digest) throws IOException {
        Path target = folder.resolve(digest);
        Path copy = target.resolve(name);
        if (Files.exists(target) && !holds(copy, false, digest)) {
            Folders.delete(target);
        }
        try {
            Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            // No matter, if another agent was quicker.
            if (!holds(copy, false, digest)) {
                throw e;
            }
        }
        return copy;
    }

    private static boolean holds(Path root, boolean classesOnly, String digest) {
        try {
            return Bundle.of(root, classesOnly).digest().equals(digest);
        } catch (LaunchException missingOrHuge) {
            return false;
        }
    }

    private static InputStream open(Path file) {
        try {
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw new LaunchException("cannot copy " + file, e);
        }
    }
}
