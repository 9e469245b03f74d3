package io.tandem.it.launch;

import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the ranks of these tests run. */
final class Programs {
    static final int FLOOD_LINES = 2000;

    private Programs() {}

    private static int rank() {
        return Integer.parseInt(System.getenv("TANDEM_RANK"));
    }

    /** Prints its arguments and surroundings, and copies its input. */
    static final class Echo {
        static void main(String[] arguments) throws IOException {
            System.err.println(List.of(arguments) + " " + System.getenv("VALUE") + " " + System.getProperty("value")
                    + " " + Path.of("").toAbsolutePath().getFileName());
            System.in.transferTo(System.out);
            System.out.flush();
        }
    }

    static final class Describe {
        static void main() throws IOException {
            try (Session session = Tandem.open()) {
                // Once a message has gone through, the progress thread is at work on its core.
                Request.awaitAll(
                        session.self().irecv(Span.of(new int[1]), 0, 0),
                        session.self().isend(Span.of(new int[1]), 0, 0));
                List<String> facts = new ArrayList<>();
                facts.add("size=" + session.size());
                facts.add("host=" + session.host());
                facts.add("heapMiB=" + (Runtime.getRuntime().maxMemory() >> 20));
                facts.add("oversubscribed=" + System.getenv("TANDEM_OVERSUBSCRIBED"));
                facts.add("main=" + coresOf(Path.of("/proc/thread-self")));
                try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
                    for (Path thread : threads.toList()) {
                        facts.add(Files.readString(thread.resolve("comm")).strip() + "=" + coresOf(thread));
                    }
                }
                System.out.println(String.join(";", facts));
                session.world().barrier();
            }
        }

        private static String coresOf(Path thread) throws IOException {
            return Files.readString(thread.resolve("status")).replaceAll("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
        }
    }

    /** Prints long lines piece by piece, and then aborts. */
    static final class Flood {
        static void main() {
            try (Session session = Tandem.open()) {
                for (int line = 0; line < FLOOD_LINES; line++) {
                    System.out.print(line + " ");
                    System.out.println(String.valueOf(session.rank()).repeat(500));
                }
                session.world().barrier();
                if (session.rank() == 1) {
                    session.abort(42);
                }
                session.world().barrier();
            }
        }
    }

    /** Rank 1 ends as its argument says, while the others wait for a message from it. */
    static final class Fail {
        private static final List<long[]> HOARD = new ArrayList<>();

        static void main(String[] arguments) throws InterruptedException {
            if (arguments[0].equals("skip") && rank() == 1) {
                return;
            }
            try (Session session = Tandem.open()) {
                System.out.println("pid " + ProcessHandle.current().pid());
                session.world().barrier();
                if (session.rank() == 1) {
                    end(arguments[0]);
                }
                session.world().recv(Span.of(new int[1]), 1, 0);
            }
        }

        private static void end(String how) throws InterruptedException {
            switch (how) {
                case "throw" -> throw new IllegalStateException("boom");
                case "worker" ->
                    Thread.ofPlatform().name("worker").start(() -> HOARD.get(7)).join();
                case "exit" -> System.exit(3);
                case "leave" -> System.exit(0);
                case "hoard" -> Stream.generate(() -> new long[1000]).forEach(HOARD::add);
                default -> throw new IllegalArgumentException(how);
            }
        }
    }

    /** Starts a child, leaves a file as an opening session would, and then never calls Tandem again. */
    static final class Busy {
        static void main() throws IOException, InterruptedException {
            try (Session session = Tandem.open()) {
                Process child = new ProcessBuilder("sleep", "600").inheritIO().start();
                Path file = Path.of("/dev/shm/tandem-" + System.getenv("TANDEM_JOB") + "-9" + session.rank());
                Files.createFile(file);
                System.out.println("busy " + session.rank() + " "
                        + ProcessHandle.current().pid() + " " + child.pid() + " " + file);
                Thread.sleep(Long.MAX_VALUE);
            }
        }
    }

    /** Starts a JVM that opens a session, through a shell, and leaves a detached process that holds its output open. */
    static final class Parent {
        static void main(String[] arguments) throws IOException, InterruptedException {
            try (Session session = Tandem.open()) {
                System.out.println((arguments.length == 0 ? "rank" : "child") + " among " + session.size());
                if (arguments.length == 0 && session.rank() == 1) {
                    String java = ProcessHandle.current().info().command().orElseThrow();
                    String classPath = System.getProperty("java.class.path");
                    new ProcessBuilder(
                                    "sh",
                                    "-c",
                                    "\"$@\"; exit",
                                    "sh",
                                    java,
                                    "-cp",
                                    classPath,
                                    Parent.class.getName(),
                                    "x")
                            .inheritIO()
                            .start()
                            .waitFor();
                    Process detached = new ProcessBuilder("setsid", "sleep", "120")
                            .inheritIO()
                            .start();
                    System.out.println("detached " + detached.pid());
                }
                session.world().barrier();
            }
        }
    }

    static final class Yes {
        static void main() {
            while (true) {
                System.out.println("y");
            }
        }
    }
}
