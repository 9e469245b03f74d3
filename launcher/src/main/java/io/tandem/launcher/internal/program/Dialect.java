package io.tandem.launcher.internal.program;

import io.tandem.internal.launch.Supervisor;
import java.util.List;
import java.util.Locale;

/** Which package {@code mpi} a program gets. The two have the same names, so a rank's class path holds only one. */
public enum Dialect {
    /** Also that of programs which use neither. */
    OPENMPI,
    MPJ;

    private static final String OPTION = "-D" + Supervisor.DIALECT + "=";

    public static Dialect named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** Returns the dialect of a JVM with these options. */
    public static Dialect of(List<String> jvmOptions) {
        for (String option : jvmOptions.reversed()) {
            if (option.startsWith(OPTION)) {
                return option.equals(MPJ.jvmOption()) ? MPJ : OPENMPI;
            }
        }
        return OPENMPI;
    }

    public String jvmOption() {
        return OPTION + name().toLowerCase(Locale.ROOT);
    }

    public Dialect other() {
        return this == MPJ ? OPENMPI : MPJ;
    }
}
