package io.tandem.internal.insight;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a thread is, read from its stack.
 *
 * @param place the innermost line of the user's code
 * @param call the method of Tandem's that this line is calling, if any
 */
record Whereabouts(String place, @Nullable String call) {
    private static final List<String> OWN_PACKAGES = List.of("io.tandem.internal.", "io.tandem.transport.", "mpi.");
    private static final List<String> LIBRARIES =
            List.of("io.tandem.shaded.", "io.netty.", "org.agrona.", "java.", "jdk.", "sun.");

    static Whereabouts of(Thread thread) {
        String call = null;
        for (StackTraceElement frame : thread.getStackTrace()) {
            String type = frame.getClassName();
            boolean publicApi = type.startsWith("io.tandem.") && type.lastIndexOf('.') == "io.tandem".length();
            if (publicApi || OWN_PACKAGES.stream().anyMatch(type::startsWith)) {
                call = frame.getMethodName();
            } else if (LIBRARIES.stream().noneMatch(type::startsWith)) {
                String place = frame.getFileName() == null
                        ? type + "." + frame.getMethodName()
                        : frame.getFileName() + ":" + frame.getLineNumber();
                return new Whereabouts(place, call);
            }
        }
        return new Whereabouts("an unknown place", call);
    }

    String activity() {
        return call == null ? "computing at " + place : "inside " + call + ", at " + place;
    }
}
