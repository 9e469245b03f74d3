package io.tandem.launcher.internal.program;

import io.tandem.launcher.internal.LaunchException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** Class paths as lists of absolute paths, which mean the same in any folder and can be copied to other hosts. */
public final class ClassPath {
    private ClassPath() {}

    /** Reads a class path as {@code java} does: with wildcards and the jars that manifests name. */
    public static List<Path> parse(String classPath) {
        Set<Path> entries = new LinkedHashSet<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            boolean wildcard = entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*");
            Path path = pathOf(wildcard ? entry.substring(0, entry.length() - 1) : entry);
            if (wildcard && Files.isDirectory(path)) {
                Installation.jarsIn(path).forEach(jar -> add(jar, entries));
            } else {
                add(path, entries);
            }
        }
        return List.copyOf(entries);
    }

    public static String join(List<Path> entries) {
        return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    static List<Path> ofJar(Path jar) {
        Set<Path> entries = new LinkedHashSet<>();
        add(jar, entries);
        return List.copyOf(entries);
    }

    static Attributes manifestOf(Path jar) {
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            Manifest manifest = file.getManifest();
            return manifest == null ? new Attributes() : manifest.getMainAttributes();
        } catch (IOException e) {
            throw new LaunchException("cannot read " + jar + " as a jar", e);
        }
    }

    static List<String> words(Attributes manifest, String name) {
        String value = manifest.getValue(name);
        return value == null || value.isBlank()
                ? List.of()
                : List.of(value.strip().split(" +"));
    }

    private static Path pathOf(String entry) {
        try {
            return Path.of(entry);
        } catch (InvalidPathException e) {
            throw new LaunchException("the class path's entry \"" + entry + "\" is not a path (" + e.getReason()
                    + "); on this system, entries are separated by " + File.pathSeparator);
        }
    }

    private static void add(Path entry, Set<Path> entries) {
        if (!Files.exists(entry)) {
            return;
        }
        try {
            Path real = entry.toRealPath();
            if (entries.add(real) && real.toString().endsWith(".jar") && Files.isRegularFile(real)) {
                namedBy(real).forEach(named -> add(named, entries));
            }
        } catch (IOException e) {
            throw new LaunchException("cannot read " + entry + " on the class path", e);
        }
    }

    private static List<Path> namedBy(Path jar) {
        List<Path> named = new ArrayList<>();
        for (String url : words(manifestOf(jar), "Class-Path")) {
            try {
                URI location = jar.toUri().resolve(url);
                if ("file".equals(location.getScheme())) {
                    named.add(Path.of(location));
                }
            } catch (IllegalArgumentException notAUri) {
                named.add(jar.resolveSibling(url));
            }
        }
        return named;
    }
}
