package io.tandem.launcher.internal.program;

import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Lends the installation's Netty to a program that has none, so that it can call {@code PoolBuffer.byteBuf()}. */
public final class SpareNetty {
    /** A class of netty-common, without which no part of Netty runs. */
    private static final String MARK = "io/netty/util/ReferenceCounted.class";

    private SpareNetty() {}

    /** Returns the class path, with Netty at its end unless it holds one. Two versions must not mix. */
    public static List<Path> after(List<Path> classPath, Installation installation) {
        return isIn(classPath)
                ? classPath
                : Stream.concat(classPath.stream(), installation.netty().stream())
                        .toList();
    }

    static boolean isIn(List<Path> entries) {
        return entries.stream().anyMatch(SpareNetty::holdsNetty);
    }

    private static boolean holdsNetty(Path entry) {
        if (!Files.isRegularFile(entry)) {
            return Files.exists(entry.resolve(MARK));
        }
        try (ZipFile jar = new ZipFile(entry.toFile())) {
            return jar.stream().map(ZipEntry::getName).anyMatch(SpareNetty::isNetty);
        } catch (ZipException notAJar) {
            return false;
        } catch (IOException e) {
            throw new LaunchException("cannot read " + entry + " on the class path", e);
        }
    }

    /** A jar of jars, such as Spring Boot's, would prefer a Netty on the class path to its own. */
    private static boolean isNetty(String name) {
        return name.equals(MARK)
                || (name.endsWith(".jar") && (name.contains("netty-common") || name.contains("netty-all")));
    }
}
