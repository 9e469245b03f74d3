package io.tandem.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/** Who this host is, found without a look-up of its name, which can take seconds and often gives 127.0.1.1. */
final class Host {
    private Host() {}

    static String name(Variables variables) {
        String given = variables.get("TANDEM_HOST");
        try {
            return given != null ? given : kernelSetting("hostname");
        } catch (IOException notLinux) {
            return Objects.requireNonNullElse(variables.get("HOSTNAME"), "localhost");
        }
    }

    /**
     * Returns a text that is equal for ranks that can map each other's files in /dev/shm. Containers share a kernel's
     * boot id, but each mount has a device number of its own; clones of a running machine share both, but not a name.
     */
    static String identity(InetAddress advertised) {
        try {
            Object mount = Files.readAttributes(Path.of("/dev/shm"), BasicFileAttributes.class)
                    .fileKey();
            return String.join(
                    " ",
                    kernelSetting("random/boot_id"),
                    String.valueOf(mount),
                    kernelSetting("hostname"),
                    System.getProperty("user.name"));
        } catch (IOException noSharedMemory) {
            return advertised.getHostAddress();
        }
    }

    private static String kernelSetting(String name) throws IOException {
        try (InputStream file = new FileInputStream("/proc/sys/kernel/".concat(name))) {
            return new String(file.readNBytes(256), UTF_8).strip();
        }
    }
}
