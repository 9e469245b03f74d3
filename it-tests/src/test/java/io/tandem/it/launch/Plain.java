package io.tandem.it.launch;

import io.tandem.it.support.Command;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Ranks under plain {@code java}, on this host. */
final class Plain {
    private Plain() {}

    static List<Command> ranks(int size, Class<?> program) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String classPath = Command.RELEASE.resolve("lib/*") + ":" + Command.classPathOf(program);
        return IntStream.range(0, size)
                .mapToObj(rank -> Command.of(java, "-cp", classPath, program.getName())
                        .variable("TANDEM_RANK", rank)
                        .variable("TANDEM_SIZE", size)
                        .variable("TANDEM_COORDINATOR", "localhost:" + port)
                        .variable("TANDEM_SECRET", "a secret"))
                .toList();
    }
}
