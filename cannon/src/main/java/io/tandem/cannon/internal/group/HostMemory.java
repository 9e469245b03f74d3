package io.tandem.cannon.internal.group;

import com.sun.management.OperatingSystemMXBean;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.cannon.CannonException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** Refuses a size that a host cannot hold. Linux would grant the memory, and kill the rank when it was touched. */
public final class HostMemory {
    /** Less than a JVM needs to start is not worth loading the management classes for. */
    private static final double TRIFLING_BYTES = 32e6;

    private static final String AVAILABLE = "MemAvailable:";

    private HostMemory() {}

    /**
     * Throws on all ranks if the ranks of any host together ask for more than it has. Collective.
     *
     * @param host the ranks of {@code all} that are on this rank's host
     */
    public static void require(Communicator all, Communicator host, double ownBytes, String subject) {
        double[] needed = {ownBytes};
        host.allreduce(Span.of(needed), Reduction.SUM);
        Together.onEveryRank(all, () -> {
            double available = needed[0] < TRIFLING_BYTES ? TRIFLING_BYTES : available();
            if (needed[0] > available) {
                throw new CannonException(subject + " needs " + describe(needed[0]) + " of memory on "
                        + all.session().host() + ", where " + describe(available) + " is available");
            }
            return available;
        });
    }

    /** Returns the fault for an allocation that failed although the host had room, as under {@code ulimit}. */
    public static CannonException refused(long bytes, String subject, OutOfMemoryError cause) {
        return new CannonException(
                "the system refused " + describe((double) bytes) + " of memory for " + subject, cause);
    }

    /** Returns a size as in {@code 1.5 GB}. */
    public static String describe(double bytes) {
        String[] units = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};
        int unit = (int) Math.clamp(Math.log10(Math.max(bytes, 1)) / 3, 0, units.length - 1);
        return String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1000, unit), units[unit]);
    }

    private static double available() {
        // In a container this is the container's limit.
        double total = (double)
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        // The bean's free size leaves out the page cache, which the system gives up on demand.
        try (Stream<String> lines = Files.lines(Path.of("/proc/meminfo"))) {
            return lines.filter(line -> line.startsWith(AVAILABLE))
                    .mapToDouble(line -> Math.min(total, 1024 * Double.parseDouble(line.replaceAll("\\D", ""))))
                    .findFirst()
                    .orElse(total);
        } catch (IOException notLinux) {
            return total;
        }
    }
}
