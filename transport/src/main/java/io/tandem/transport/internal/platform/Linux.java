package io.tandem.transport.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.net.SocketOption;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Linux, through {@code /dev/shm}, {@code /proc} and its C library. */
final class Linux implements Platform {
    private static final File KERNEL = new File("/proc/sys/kernel");
    private static final File SELF = new File("/proc/self");
    private static final String ALLOWED_LIST = "Cpus_allowed_list:";

    @Override
    public Path sharedFolder() {
        return Path.of("/dev/shm");
    }

    /**
     * Containers share a kernel's boot id, but each mount has a device number of its own; clones of a running machine
     * share both, but not a name.
     */
    @Override
    public @Nullable String sharedFolderIdentity() {
        try {
            Object mount = Files.readAttributes(sharedFolder(), BasicFileAttributes.class)
                    .fileKey();
            return String.join(
                    " ",
                    read(KERNEL, "random/boot_id").strip(),
                    String.valueOf(mount),
                    read(KERNEL, "hostname").strip(),
                    System.getProperty("user.name"));
        } catch (IOException noSharedMemory) {
            return null;
        }
    }

    @Override
    public @Nullable String hostName() {
        try {
            return read(KERNEL, "hostname").strip();
        } catch (IOException notMounted) {
            return null;
        }
    }

    @Override
    public @Nullable MemorySegment function(String name) {
        return Linker.nativeLinker().defaultLookup().find(name).orElse(null);
    }

    /** The process's cores, not the thread's: the launcher keeps the main thread off the very core asked for. */
    @Override
    public BitSet allowedCores() {
        BitSet cores = new BitSet();
        try {
            read(SELF, "status")
                    .lines()
                    .filter(line -> line.startsWith(ALLOWED_LIST))
                    .flatMap(line -> List.of(
                            line.substring(ALLOWED_LIST.length()).strip().split(","))
                            .stream())
                    .map(range -> range.split("-"))
                    .forEach(ends -> cores.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1));
        } catch (IOException e) {
            throw new IllegalArgumentException("pinning a thread needs /proc", e);
        }
        return cores;
    }

    @Override
    public void tuneKeepAlive(SocketChannel channel, SocketOption<Integer> option, int value) throws IOException {
        channel.setOption(option, value);
    }

    @Override
    public boolean hasAncestorWithThread(String threadName, List<String> variables) {
        try {
            for (File above = parentOf(SELF); environmentOf(above).containsAll(variables); above = parentOf(above)) {
                if (hasThread(above, threadName)) {
                    return true;
                }
            }
            return false;
        } catch (IOException cannotTell) {
            return false;
        }
    }

    private static File parentOf(File process) throws IOException {
        String stat = read(process, "stat");
        return new File("/proc", stat.substring(stat.lastIndexOf(')')).split(" ", 4)[2]);
    }

    private static List<String> environmentOf(File process) throws IOException {
        return List.of(read(process, "environ").split("\0", -1));
    }

    private static boolean hasThread(File process, String name) {
        File[] threads = new File(process, "task").listFiles();
        for (int i = 0; threads != null && i < threads.length; i++) {
            try {
                if (read(threads[i], "comm").strip().equals(name)) {
                    return true;
                }
            } catch (IOException _) {
                // That thread has just ended.
            }
        }
        return false;
    }

    /** Not through a channel, which an interrupt would close. */
    private static String read(File folder, String name) throws IOException {
        try (InputStream file = new FileInputStream(new File(folder, name))) {
            return new String(file.readNBytes(Integer.MAX_VALUE), UTF_8);
        }
    }
}
