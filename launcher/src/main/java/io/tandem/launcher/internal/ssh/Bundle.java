package io.tandem.launcher.internal.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One entry of a class path, as files to compare and copy. A jar keeps its name, and any folder is called "classes".
 *
 * @param classesOnly whether the folder holds the user's work and data too, of which nothing is to be copied
 */
record Bundle(Path root, boolean classesOnly, SortedMap<String, Path> files, String digest) {
    static final int MAX_FILES = 200_000;
    static final long MAX_FOLDER_BYTES = 2L << 30;

    static Bundle of(Path root, boolean classesOnly) {
        try {
            SortedMap<String, Path> files = new TreeMap<>();
            if (Files.isDirectory(root)) {
                Files.walkFileTree(
                        root,
                        Set.of(FileVisitOption.FOLLOW_LINKS),
                        Integer.MAX_VALUE,
                        new Finder(root, classesOnly, files));
            } else {
                files.put(nameOf(root), root);
            }
            return new Bundle(root, classesOnly, files, digest(files));
        } catch (IOException e) {
            throw new LaunchException("cannot read " + root + " on the class path", e);
        }
    }

    static String nameOf(Path root) {
        return Files.isDirectory(root) ? "classes" : root.getFileName().toString();
    }

    private static String digest(SortedMap<String, Path> files) throws IOException {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
        OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
        for (var file : files.entrySet()) {
            sink.write((file.getKey() + "\0" + Files.size(file.getValue()) + "\0").getBytes(UTF_8));
            try (InputStream content = Files.newInputStream(file.getValue())) {
                content.transferTo(sink);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static final class Finder extends SimpleFileVisitor<Path> {
        private final Path root;
        private final boolean classesOnly;
        private final SortedMap<String, Path> files;
        private long bytes;

        Finder(Path root, boolean classesOnly, SortedMap<String, Path> files) {
            this.root = root;
            this.classesOnly = classesOnly;
            this.files = files;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = root.relativize(folder).toString();
            boolean mayBePackage = name.chars().allMatch(c -> c == '/' || Character.isJavaIdentifierPart(c));
            return !classesOnly || mayBePackage || name.startsWith("META-INF")
                    ? FileVisitResult.CONTINUE
                    : FileVisitResult.SKIP_SUBTREE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = root.relativize(file).toString();
            boolean isCode = name.endsWith(".class") || name.endsWith(".properties") || name.startsWith("META-INF/");
            if (attributes.isRegularFile() && (isCode || !classesOnly) && Files.isReadable(file)) {
                files.put("classes/" + name, file);
                bytes += attributes.size();
            }
            if (files.size() > MAX_FILES || bytes > MAX_FOLDER_BYTES) {
                throw new LaunchException(root + " on the class path holds more than " + MAX_FILES + " files or "
                        + (MAX_FOLDER_BYTES >> 30) + " GiB; name a folder or jar with the program alone");
            }
            return FileVisitResult.CONTINUE;
        }

        /** What cannot be read here cannot be loaded here either. */
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException cause) {
            return FileVisitResult.CONTINUE;
        }
    }
}
