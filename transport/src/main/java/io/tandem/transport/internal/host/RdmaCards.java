package io.tandem.transport.internal.host;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Linux says of a host's InfiniBand and RoCE cards. Asking loads no library. */
public final class RdmaCards {
    private RdmaCards() {}

    /** Returns whether a card is plugged into a network. A container may see one in /sys, but lack the devices to use it. */
    public static boolean hasActivePort(Path root) {
        if (entriesOf(root.resolve("dev/infiniband").toFile()).length == 0) {
            return false;
        }
        for (File card : entriesOf(root.resolve("sys/class/infiniband").toFile())) {
            for (File port : entriesOf(new File(card, "ports"))) {
                if (isActive(port.toPath().resolve("state"))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isActive(Path state) {
        try {
            return Files.readString(state, StandardCharsets.ISO_8859_1).strip().endsWith("ACTIVE");
        } catch (IOException unreadable) {
            return false;
        }
    }

    private static File[] entriesOf(File folder) {
        File[] entries = folder.listFiles();
        return entries != null ? entries : new File[0];
    }
}
