package io.tandem.it.cluster;

import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** Ranks that tell how they were started. The last argument picks the program. */
public final class Tasks {
    private Tasks() {}

    public static void main(String[] arguments) throws Exception {
        try (Session session = Tandem.open()) {
            String rank = session.rank() + " " + session.host() + " ";
            switch (arguments[arguments.length - 1]) {
                case "cores" ->
                    System.out.println(rank + Runtime.getRuntime().availableProcessors() + " "
                            + System.getenv("SLURM_CPUS_PER_TASK"));
                case "waiting" ->
                    System.out.println(rank + Runtime.getRuntime().availableProcessors() + " "
                            + (hasOwnCore(session) ? "own" : "shared"));
                case "cache" -> System.out.println(rank + cacheInUse());
                case "cat" -> System.in.transferTo(System.out);
                case "deadlock" -> session.world().ssend(Span.of(new int[1]), 1 - session.rank(), 0);
                case "exit" -> {
                    session.world().barrier();
                    if (session.rank() == 1) {
                        System.exit(7);
                    }
                    session.world().barrier();
                }
                case "save" -> {
                    Runtime.getRuntime().addShutdownHook(new Thread(() -> save(session, Path.of(""))));
                    session.world().barrier();
                    System.out.println("rank " + session.rank() + " is process "
                            + ProcessHandle.current().pid());
                    while (true) {
                        LockSupport.park();
                    }
                }
                default -> throw new IllegalArgumentException(arguments[0]);
            }
        }
    }

    /** Nothing public tells how a rank waits. */
    private static boolean hasOwnCore(Session session) throws ReflectiveOperationException {
        Field cores = session.getClass().getDeclaredField("cores");
        cores.setAccessible(true);
        return cores.get(session).toString().contains("oneEach=true");
    }

    /** Returns the cache that the JVM has mapped, and not merely been given. */
    private static String cacheInUse() throws IOException {
        String maps = Files.readString(Path.of("/proc/self/maps"));
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("-XX:AOTCache="))
                .map(flag -> flag.substring(flag.indexOf('=') + 1))
                .map(cache -> maps.contains(cache) ? cache : "refused")
                .findFirst()
                .orElse("none");
    }

    private static void save(Session session, Path folder) {
        try {
            Files.writeString(
                    folder.resolve("saved-" + session.rank()),
                    "" + session.world().allreduce(1, Reduction.SUM));
            System.out.println("saved " + session.rank());
            session.close();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
