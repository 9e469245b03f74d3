package io.tandem.launcher.internal.platform;

import io.tandem.launcher.internal.Threads;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * The files that stand in for a rank's command line and signals. On Windows a command line is short, and {@code java}
 * interprets its quotes and wildcards anew; and no process can signal another. The rank deletes each file when it has
 * read it, so that none is left even by a launcher that is killed.
 *
 * @param arguments an argument file of {@code java}
 */
public record RankFiles(Path arguments) {
    private static final String PROPERTY = "tandem.arguments";
    private static final long POLL_NS = 100_000_000;
    private static final Map<Long, String> SIGNALS = Map.of(1L, "HUP", 2L, "INT", 15L, "TERM");

    static RankFiles write(List<String> arguments) throws IOException {
        RankFiles files =
                new RankFiles(Files.createTempFile("tandem-rank", ".arguments").toAbsolutePath());
        List<String> words = new ArrayList<>(List.of("-D" + PROPERTY + "=" + files.arguments));
        words.addAll(arguments);
        try {
            Files.write(files.arguments, quote(words, Charset.forName(System.getProperty("sun.jnu.encoding"))));
            return files;
        } catch (IOException e) {
            files.delete();
            throw e;
        }
    }

    /** Escapes bytes and not characters, as {@code java} reads them: in Shift JIS a second byte may be a backslash. */
    static byte[] quote(List<String> words, Charset charset) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (String word : words) {
            text.write('"');
            for (byte next : word.getBytes(charset)) {
                int special = "\"\\\n\r\t\f".indexOf(next);
                if (special >= 0) {
                    text.write('\\');
                }
                text.write(special >= 0 ? "\"\\nrtf".charAt(special) : next);
            }
            text.write('"');
            text.write('\n');
        }
        return text.toByteArray();
    }

    /** The file's length is the signal's number, so it is never read half written. */
    void signal(int number) throws IOException {
        try {
            Files.write(signalFile().toPath(), new byte[number], StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException _) {
            // The rank has yet to act on an earlier one.
        }
    }

    void delete() {
        arguments.toFile().delete();
        signalFile().delete();
    }

    /** In a rank that was started through such files, deletes its arguments and looks out for its signal. */
    public static void attend() {
        String arguments = System.getProperty(PROPERTY);
        if (arguments != null) {
            Threads.start("signals", new RankFiles(Path.of(arguments))::raiseSignals);
        }
    }

    private void raiseSignals() {
        try {
            UserPrincipal user = Files.getOwner(arguments);
            Files.delete(arguments);
            while (true) {
                String name = SIGNALS.get(signalFile().length());
                // Others may be able to write to the temporary folder.
                if (name != null && user.equals(Files.getOwner(signalFile().toPath(), LinkOption.NOFOLLOW_LINKS))) {
                    delete();
                    raise(name);
                }
                Thread.interrupted();
                LockSupport.parkNanos(POLL_NS);
            }
        } catch (IOException | ReflectiveOperationException _) {
            // The rank still ends with its job, or is killed after the grace.
        }
    }

    /** By reflection, because the compiler's warning about this class cannot be turned off. */
    private static void raise(String name) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        signal.getMethod("raise", signal)
                .invoke(null, signal.getConstructor(String.class).newInstance(name));
    }

    private File signalFile() {
        return new File(arguments + ".signal");
    }
}
