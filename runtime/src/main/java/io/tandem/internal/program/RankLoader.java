package io.tandem.internal.program;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.regex.Pattern;

/**
 * Gives a rank its own copy of the program's classes and libraries, package {@code mpi} among them, and so its own
 * static fields. The bytes are unchanged, so a debugger's breakpoints hold in every copy.
 */
final class RankLoader extends ClassLoader {
    /** The runtime, through which the ranks meet, and the Netty that its API names. */
    private static final Pattern SHARED_PACKAGES =
            Pattern.compile("io\\.tandem|io\\.(tandem\\.(internal|transport|collectives|shaded)|netty)(\\..+)?");

    static {
        registerAsParallelCapable();
    }

    /** @param original whatever has loaded the program: a class path, a build tool or the source launcher */
    RankLoader(ClassLoader original) {
        super(original);
        Module runtime = RankLoader.class.getModule();
        if (runtime.isNamed()) {
            // The copy of package mpi is in no module, but needs what the original is given.
            runtime.getDescriptor().exports().forEach(door -> runtime.addExports(door.source(), getUnnamedModule()));
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : copyUnlessShared(getParent().loadClass(name));
        }
    }

    private Class<?> copyUnlessShared(Class<?> original) throws ClassNotFoundException {
        if (original.getClassLoader() == null
                || SHARED_PACKAGES.matcher(original.getPackageName()).matches()) {
            return original;
        }
        URL file = getParent().getResource(original.getName().replace('.', '/') + ".class");
        if (file == null || file.getProtocol().equals("jrt")) {
            return original;
        }
        try (InputStream in = file.openStream()) {
            byte[] bytes = in.readAllBytes();
            copyPackage(original.getPackage());
            return defineClass(original.getName(), bytes, 0, bytes.length, original.getProtectionDomain());
        } catch (IOException e) {
            throw new ClassNotFoundException(original.getName(), e);
        }
    }

    /** Libraries read their versions from it. */
    private synchronized void copyPackage(Package original) {
        if (getDefinedPackage(original.getName()) == null) {
            definePackage(
                    original.getName(),
                    original.getSpecificationTitle(),
                    original.getSpecificationVersion(),
                    original.getSpecificationVendor(),
                    original.getImplementationTitle(),
                    original.getImplementationVersion(),
                    original.getImplementationVendor(),
                    null);
        }
    }
}
