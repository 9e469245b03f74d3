package io.tandem.simulation;

import com.sun.management.ThreadMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * What this JVM holds.
 *
 * @param mallocBytes all that the C library has handed out, to the JVM itself as well
 * @param mappedFiles mappings of shared memory
 */
record Usage(long heapBytes, long mallocBytes, long mappedFiles, long threads, long descriptors) {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Needs Linux with glibc. */
    static Usage now() throws IOException, JMException {
        long heapBytes = liveHeapBytes();
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"))) {
            long mappedFiles =
                    mappings.filter(line -> line.contains("/dev/shm/")).count();
            return new Usage(
                    heapBytes,
                    mallocBytesInUse(),
                    mappedFiles,
                    threadsOtherThanCarriers(),
                    system.getOpenFileDescriptorCount());
        }
    }

    static long liveHeapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** Returns how much all threads have allocated on the heap so far. */
    static long allocatedBytes() {
        return THREADS.getTotalThreadAllocatedBytes();
    }

    /** Returns the processor time of the live Java threads, which leaves out the collector's and the compiler's. */
    static long processorNs() {
        long sum = 0;
        for (long each : THREADS.getThreadCpuTime(THREADS.getAllThreadIds())) {
            sum += Math.max(0, each);
        }
        return sum;
    }

    /** The carriers of virtual threads come and go as the JDK sees fit. */
    private static long threadsOtherThanCarriers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !(thread instanceof ForkJoinWorkerThread))
                .count();
    }

    /** The totals at the end of malloc_info's report. */
    private static long mallocBytesInUse() throws JMException {
        String report = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "systemNativeHeapInfo",
                        null,
                        null);
        String totals = report.substring(report.lastIndexOf("</heap>"));
        return sizeOf("current", totals) + sizeOf("mmap", totals) - sizeOf("fast", totals) - sizeOf("rest", totals);
    }

    private static long sizeOf(String type, String totals) {
        return Pattern.compile("type=\"" + type + "\"[^>]* size=\"(\\d+)\"")
                .matcher(totals)
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .findFirst()
                .orElseThrow();
    }
}
