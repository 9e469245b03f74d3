package io.tandem.launcher.internal.ssh;

import io.tandem.internal.codec.Packet;
import io.tandem.launcher.internal.Folders;
import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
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

    static void send(Bundle bundle, Wire wire) throws IOException {
        wire.send(Packet.of(Message.COPY)
                .put(Bundle.nameOf(bundle.root()))
                .put(bundle.digest())
                .put(List.copyOf(bundle.files().keySet())));
        for (Path file : bundle.files().values()) {
            try (InputStream content = open(file)) {
                byte[] chunk;
                do {
                    chunk = content.readNBytes(Wire.CHUNK_BYTES);
                    wire.send(Packet.of(Message.CHUNK).put(chunk));
                } while (chunk.length > 0);
            }
        }
    }

    /** Stores what {@link #send} sends. Nobody sees the copy until it is whole and has the right digest. */
    Path receive(Packet announcement, Wire wire) throws IOException {
        String name = announcement.nextText();
        String digest = announcement.nextText();
        Path part = Files.createTempDirectory(Files.createDirectories(folder), "part.");
        try {
            for (String file : announcement.nextTexts()) {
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

    private static void receiveFile(Wire wire, Path part, String name) throws IOException {
        Path file = part.resolve(name).normalize();
        if (!file.startsWith(part)) {
            throw new ProtocolException("a file outside its bundle: " + name);
        }
        Files.createDirectories(file.resolveSibling(""));
        try (OutputStream content = Files.newOutputStream(file)) {
            for (byte[] chunk = wire.receive().nextBytes();
                    chunk.length > 0;
                    chunk = wire.receive().nextBytes()) {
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
