package io.tandem.cannon.internal.file;

import io.tandem.Communicator;
import io.tandem.cannon.internal.group.Agreement;
import io.tandem.cannon.internal.group.HostMemory;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden file beside the output, which takes the output's place only when it is complete. Rank 0 makes it under a new
 * name, so a rank that finds it has proved that it shares the folder. Every rank removes it on its way out, since rank 0
 * may be the one that died, and so no writer may create it anew.
 */
public final class Draft implements AutoCloseable {
    private static final int MAX_LINKS = 40;

    private final Communicator ranks;
    private final Path output;
    private final Path target;
    private final Path path;

    private Draft(Communicator ranks, Path output, Path target, String name) {
        this.ranks = ranks;
        this.output = output;
        this.target = target;
        path = target.resolveSibling(name);
    }

    /** Returns an empty draft that every rank can write to. Collective. */
    public static Draft create(Communicator ranks, Path output) {
        String name = ".cannon-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part";
        Path target = Agreement.onSharedFile(ranks, output, () -> followLinks(output));
        Draft draft = new Draft(ranks, output, target, Agreement.broadcast(ranks, name, 0));
        // Unlike a shutdown hook, this waits for the program's own hooks, which may be saving this very file.
        draft.path.toFile().deleteOnExit();
        try {
            Agreement.onFirstRank(ranks, output, draft::createFile);
            Agreement.onSharedFile(ranks, output, draft::openFile);
            return draft;
        } catch (RuntimeException e) {
            draft.close();
            throw e;
        }
    }

    /** A link stays a link: the file that it leads to is the one to replace, even if that does not exist yet. */
    private static Path followLinks(Path output) throws IOException {
        Path target = output.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new IOException("too many levels of symbolic links");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private void createFile() throws IOException {
        BasicFileAttributes existing;
        try {
            existing = Files.readAttributes(target, BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            Files.createFile(path);
            return;
        }
        if (!existing.isRegularFile()) {
            throw new IOException("exists, and is not an ordinary file");
        }
        if (!Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        Files.createFile(path);
        PosixFileAttributeView posix = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (posix != null) {
            Files.setPosixFilePermissions(path, posix.readAttributes().permissions());
        }
    }

    private Path openFile() throws IOException {
        try {
            Files.newByteChannel(path, StandardOpenOption.WRITE).close();
            return path;
        } catch (NoSuchFileException e) {
            throw new IOException("its folder is not shared with rank 0", e);
        }
    }

    public Path path() {
        return path;
    }

    /** Refuses a file that cannot fit its disk. Collective. */
    public void requireSpace(double bytes) {
        Agreement.onFirstRank(ranks, output, () -> {
            File file = path.toFile();
            double free = (double) file.getUsableSpace();
            // Some network file systems report no size at all.
            if (bytes > free && file.getTotalSpace() > 0) {
                throw new IOException("needs at least " + HostMemory.describe(bytes) + ", but its disk has "
                        + HostMemory.describe(free) + " free");
            }
        });
    }

    /** Puts the draft in the output's place, in one step. Collective. */
    public void publish() {
        Agreement.onFirstRank(ranks, output, () -> Files.move(path, target, StandardCopyOption.ATOMIC_MOVE));
    }

    /** Removes a draft that was not published. */
    @Override
    public void close() {
        try {
            if (Files.exists(path)) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
