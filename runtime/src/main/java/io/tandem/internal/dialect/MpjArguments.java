package io.tandem.internal.dialect;

import java.util.Arrays;
import java.util.List;

/** The three arguments that MPJ Express puts before a program's own: the rank, the number of ranks and a device. */
public final class MpjArguments {
    /** The launcher sets this to "mpj" for such a program. */
    public static final String PROPERTY = "tandem.dialect";

    private static final List<String> DEVICES = List.of("smpdev", "niodev", "mxdev", "native");
    private static final int COUNT = 3;

    private MpjArguments() {}

    /** Returns what {@code main} gets in a rank that the launcher has started. */
    public static String[] underLauncher(String[] own) {
        return "mpj".equals(System.getProperty(PROPERTY))
                ? before(own, System.getenv("TANDEM_RANK"), System.getenv("TANDEM_SIZE"))
                : own;
    }

    /** Returns what {@code main} gets on a rank that is a thread, where the first package {@code mpi} on the class path counts. */
    public static String[] inThread(String[] own, int rank, int size, ClassLoader loader) {
        return findsMpj(loader) ? before(own, String.valueOf(rank), String.valueOf(size)) : own.clone();
    }

    private static String[] before(String[] own, String rank, String size) {
        String[] all = new String[COUNT + own.length];
        all[0] = rank;
        all[1] = size;
        all[2] = DEVICES.getFirst();
        System.arraycopy(own, 0, all, COUNT, own.length);
        return all;
    }

    /** Returns a program's own arguments. Under plain {@code java} they are all that it has. */
    public static String[] own(String[] all) {
        boolean led = all.length >= COUNT && all[2] != null && DEVICES.contains(all[2]);
        return Arrays.copyOfRange(all, led ? COUNT : 0, all.length);
    }

    private static boolean findsMpj(ClassLoader loader) {
        try {
            return Class.forName("mpi.MPI", false, loader).getField("OBJECT") != null;
        } catch (ClassNotFoundException | NoSuchFieldException _) {
            return false;
        }
    }
}
