package io.tandem.launcher.internal.program;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Tells a program's dialect from its calls. It follows references outward from the main class, the program's own classes
 * before its libraries', and stops at the first that tells. For most programs that is the main class.
 */
public final class DialectSearch {
    private static final int MOST_CLASSES = 2000;
    private static final int MOST_BYTES = 16 << 20;

    /** Courses put their own classes in a package called mpi, too. */
    private static final Set<String> API = Set.of(
            "mpi/MPI",
            "mpi/Comm",
            "mpi/Intracomm",
            "mpi/Intercomm",
            "mpi/Cartcomm",
            "mpi/CartComm",
            "mpi/Graphcomm",
            "mpi/GraphComm",
            "mpi/Group",
            "mpi/Datatype",
            "mpi/Request",
            "mpi/Prequest",
            "mpi/Status",
            "mpi/Op",
            "mpi/MPIException",
            "mpi/User_function",
            "mpi/UserFunction");

    private static final Set<String> OPENING_A_SESSION = Set.of("open", "builder", "runLocal");

    private final List<Path> classPath;
    private final Map<Path, ZipFile> jars = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private final Deque<Found> own = new ArrayDeque<>();
    private final Deque<Found> ofLibraries = new ArrayDeque<>();
    private @Nullable Path mainEntry;

    private record Found(Path entry, String file) {}

    private DialectSearch(List<Path> classPath) {
        this.classPath = classPath;
    }

    /** Returns nothing if neither the calls nor a copy of MPJ Express on the class path tell. */
    public static Optional<Dialect> of(String mainClass, List<Path> classPath) {
        DialectSearch search = new DialectSearch(classPath);
        try {
            return Optional.ofNullable(search.from(mainClass.replace('.', '/')));
        } finally {
            search.close();
        }
    }

    private @Nullable Dialect from(String mainClass) {
        follow(mainClass);
        for (int read = 0; read < MOST_CLASSES && !(own.isEmpty() && ofLibraries.isEmpty()); read++) {
            References references = References.in(bytesOf(own.isEmpty() ? ofLibraries.remove() : own.remove()));
            Dialect dialect = shownBy(references);
            if (dialect != null) {
                return dialect;
            }
            references.classes().forEach(this::follow);
        }
        return find("mpi/User_function.class") == null ? null : Dialect.MPJ;
    }

    private static @Nullable Dialect shownBy(References references) {
        Dialect dialect = null;
        for (References.Member member : references.members()) {
            String name = member.name();
            if (API.contains(member.owner())) {
                if (isMpjs(name) || member.owner().equals("mpi/User_function")) {
                    return Dialect.MPJ;
                }
                dialect = isOpenMpis(member.owner(), name) ? Dialect.OPENMPI : dialect;
            } else if (member.owner().equals("io/tandem/Tandem") && OPENING_A_SESSION.contains(name)) {
                dialect = Dialect.OPENMPI;
            }
        }
        return dialect;
    }

    /** Its methods begin with a capital. Open MPI has kept three of those. */
    private static boolean isMpjs(String name) {
        boolean isMethod =
                name.length() > 1 && Character.isUpperCase(name.charAt(0)) && Character.isLowerCase(name.charAt(1));
        return (isMethod && !List.of("Init", "InitThread", "Finalize").contains(name)) || name.equals("OBJECT");
    }

    private static boolean isOpenMpis(String owner, String name) {
        return !owner.equals("mpi/MPIException")
                && List.of("getRank", "getSize", "barrier", "send", "recv", "bcast", "InitThread")
                        .contains(name);
    }

    private void follow(String name) {
        boolean mayBeTheProgram = !name.isEmpty()
                && !name.startsWith("java/")
                && !API.contains(name)
                && Character.isJavaIdentifierStart(name.charAt(0))
                && name.indexOf(' ') < 0;
        Found found = mayBeTheProgram && seen.add(name) ? find(name + ".class") : null;
        if (found != null) {
            mainEntry = mainEntry == null ? found.entry : mainEntry;
            boolean isOwn = found.entry.equals(mainEntry) || !jars.containsKey(found.entry);
            (isOwn ? own : ofLibraries).add(found);
        }
    }

    private @Nullable Found find(String file) {
        for (Path entry : classPath) {
            try {
                ZipFile jar = jarAt(entry);
                if (jar == null ? Files.isRegularFile(entry.resolve(file)) : jar.getEntry(file) != null) {
                    return new Found(entry, file);
                }
            } catch (IOException | InvalidPathException _) {
                // The JVM passes over an entry that it cannot read, and a string need not be a file's name.
            }
        }
        return null;
    }

    private @Nullable ZipFile jarAt(Path entry) throws IOException {
        if (!jars.containsKey(entry) && Files.isRegularFile(entry)) {
            jars.put(entry, new ZipFile(entry.toFile()));
        }
        return jars.get(entry);
    }

    private byte[] bytesOf(Found found) {
        ZipFile jar = jars.get(found.entry);
        try (InputStream in = jar == null
                ? Files.newInputStream(found.entry.resolve(found.file))
                : jar.getInputStream(new ZipEntry(found.file))) {
            return in.readNBytes(MOST_BYTES);
        } catch (IOException _) {
            return new byte[0];
        }
    }

    private void close() {
        for (ZipFile jar : jars.values()) {
            try {
                jar.close();
            } catch (IOException _) {
                // It was only read.
            }
        }
    }
}
