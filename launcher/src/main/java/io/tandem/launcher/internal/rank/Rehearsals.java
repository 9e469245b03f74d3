package io.tandem.launcher.internal.rank;

import io.tandem.internal.launch.Supervisor;
import java.lang.reflect.Method;

/** What a rank does while a start-up cache is recorded: a job in its dialect, and what a job on several hosts adds. */
public final class Rehearsals {
    /** A constant, so that an agent can name this class without loading the runtime. */
    public static final String NAME = "io.tandem.launcher.internal.rank.Rehearsals";

    private Rehearsals() {}

    static void main(String[] arguments) throws Exception {
        if ("mpj".equals(System.getProperty(Supervisor.DIALECT))) {
            inMpjDialect(arguments);
        } else {
            Rehearsal.main(arguments);
        }
        if ("0".equals(System.getenv("TANDEM_RANK"))) {
            Supervisor.shakeHandsUnderTls();
        }
    }

    /** By reflection, since this module is compiled against the other package mpi. */
    private static void inMpjDialect(String[] arguments) throws ReflectiveOperationException {
        Class<?> mpi = Class.forName("mpi.MPI");
        mpi.getMethod("Init", String[].class).invoke(null, (Object) arguments);
        Object world = mpi.getField("COMM_WORLD").get(null);
        Object doubles = mpi.getField("DOUBLE").get(null);
        int peer = 1 - Integer.parseInt(System.getenv("TANDEM_RANK"));
        for (int count : new int[] {1, 100_000}) {
            double[] out = new double[count];
            double[] in = new double[count];
            call(world, "Sendrecv", out, 0, count, doubles, peer, 0, in, 0, count, doubles, peer, 0);
            call(world, "Bcast", out, 0, count, doubles, 0);
            call(
                    world,
                    "Allreduce",
                    out,
                    0,
                    in,
                    0,
                    count,
                    doubles,
                    mpi.getField("SUM").get(null));
        }
        call(world, "Barrier");
        mpi.getMethod("Finalize").invoke(null);
    }

    private static void call(Object target, String name, Object... arguments) throws ReflectiveOperationException {
        for (Method method : target.getClass().getMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                method.setAccessible(true);
                method.invoke(target, arguments);
                return;
            }
        }
        throw new NoSuchMethodException(name);
    }
}
