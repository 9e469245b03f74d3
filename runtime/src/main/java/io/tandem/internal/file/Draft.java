package io.tandem.internal.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden file beside its target, which takes the target's place only when it is complete. Rank 0 makes it under a new
 * name, so a rank that finds it has proved that it shares the folder. Every rank removes it on its way out, since rank 0
 * may be the one that died. If all die, the next draft for that target removes it.
 */
record Draft(Path target, Path path) {
    static final Set<StandardOpenOption> OPTIONS = Set.of(READ, WRITE);

    private static final int MAX_LINKS = 40;
    private static final String ENDING = ".part";

    /** Chooses a name. A link stays a link: the file that it leads to is the one to replace, even if there is none yet. */
    static Draft beside(Path output) throws IOException {
        Path target = output.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new IOException("too many levels of symbolic links");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        String name =
                prefixFor(target) + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ENDING;
        return new Draft(target, target.resolveSibling(name));
    }

    /** The target's own name may be too long to add to. */
    private static String prefixFor(Path target) {
        return ".tandem-%08x-".formatted(String.valueOf(target.getFileName()).hashCode());
    }

    String name() {
        return String.valueOf(path.getFileName());
    }

    /** Takes the name that rank 0 has chosen. */
    Draft named(String name) {
        Draft draft = new Draft(target, target.resolveSibling(name));
        // Unlike a shutdown hook, this waits for the program's own hooks, which may be saving this very file.
        try {
            draft.path.toFile().deleteOnExit();
        } catch (UnsupportedOperationException | IllegalStateException _) {
            // Another file system than the default, or the JVM's last moment. The next draft tidies up.
        }
        return draft;
    }

    /** For rank 0: makes the file, with the permissions of the one that it replaces. */
    Disk create() throws IOException {
        boolean replaces = requireReplaceable();
        removeAbandoned();
        Disk disk = Disk.open(path, Set.of(CREATE_NEW, READ, WRITE), OPTIONS);
        var _ = disk.claim();
        PosixFileAttributeView posix = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        try {
            if (replaces && posix != null) {
                Files.setPosixFilePermissions(path, posix.readAttributes().permissions());
            }
        } catch (IOException e) {
            disk.close();
            throw e;
        }
        return disk;
    }

    /** For the other ranks. */
    Disk open() throws IOException {
        try {
            return Disk.open(path, OPTIONS, OPTIONS);
        } catch (NoSuchFileException e) {
            throw new IOException("its folder is not shared with rank 0", e);
        }
    }

    /** For rank 0: puts the draft in the target's place, in one step. */
    void publish() throws IOException {
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(target.resolveSibling("."))) {
            folder.force(true);
        } catch (IOException _) {
            // Windows cannot sync a folder. A power cut may then bring the older file back, but whole.
        }
    }

    void discard() throws IOException {
        if (Files.exists(path)) {
            Files.deleteIfExists(path);
        }
    }

    /** Returns whether the target exists. */
    private boolean requireReplaceable() throws IOException {
        try {
            if (!Files.readAttributes(target, BasicFileAttributes.class).isRegularFile()) {
                throw new IOException("exists, and is not an ordinary file");
            }
        } catch (NoSuchFileException _) {
            return false;
        }
        if (!Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        return true;
    }

    private void removeAbandoned() {
        try (DirectoryStream<Path> drafts =
                Files.newDirectoryStream(target.resolveSibling("."), prefixFor(target) + "*" + ENDING)) {
            drafts.forEach(Draft::removeIfAbandoned);
        } catch (IOException | DirectoryIteratorException _) {
            // A folder that cannot be listed may still take the new file.
        }
    }

    private static void removeIfAbandoned(Path draft) {
        if (Files.isRegularFile(draft, LinkOption.NOFOLLOW_LINKS)) {
            try (Disk disk = Disk.open(draft, OPTIONS, OPTIONS)) {
                if (disk.claim()) {
                    Files.delete(draft);
                }
            } catch (IOException _) {
                // It is another user's, or is gone already.
            }
        }
    }
}
