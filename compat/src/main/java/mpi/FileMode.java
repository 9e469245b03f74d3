package mpi;

import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** The {@code MODE_} flags with which a file was opened, and what they allow. */
record FileMode(int flags) {
    private static final int ACCESS = MPI.MODE_RDONLY | MPI.MODE_WRONLY | MPI.MODE_RDWR;
    private static final int ALL = 2 * MPI.MODE_SEQUENTIAL - 1;

    boolean has(int anyOf) {
        return (flags & anyOf) != 0;
    }

    StandardOpenOption[] options() {
        refuseIf((flags & ~ALL) != 0, "has bits that are no mode of a file");
        refuseIf(Integer.bitCount(flags & ACCESS) != 1, "needs exactly one of MODE_RDONLY, MODE_WRONLY and MODE_RDWR");
        refuseIf(has(MPI.MODE_RDONLY) && has(MPI.MODE_CREATE | MPI.MODE_EXCL), "would create a file only to read it");
        refuseIf(has(MPI.MODE_RDWR) && has(MPI.MODE_SEQUENTIAL), "has MODE_SEQUENTIAL, which excludes MODE_RDWR");
        List<StandardOpenOption> options = new ArrayList<>();
        if (!has(MPI.MODE_WRONLY)) {
            options.add(StandardOpenOption.READ);
        }
        if (!has(MPI.MODE_RDONLY)) {
            options.add(StandardOpenOption.WRITE);
        }
        if (has(MPI.MODE_CREATE)) {
            options.add(has(MPI.MODE_EXCL) ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE);
        }
        if (has(MPI.MODE_DELETE_ON_CLOSE)) {
            options.add(StandardOpenOption.DELETE_ON_CLOSE);
        }
        return options.toArray(new StandardOpenOption[0]);
    }

    void requireAccess(boolean writes) {
        if (writes && has(MPI.MODE_RDONLY)) {
            throw new Fault(MPI.ERR_READ_ONLY, "the file was opened with MODE_RDONLY");
        }
        if (!writes && has(MPI.MODE_WRONLY)) {
            throw new Fault(MPI.ERR_ACCESS, "the file was opened with MODE_WRONLY");
        }
    }

    void requireRandomAccess() {
        if (has(MPI.MODE_SEQUENTIAL)) {
            throw new Fault(
                    MPI.ERR_UNSUPPORTED_OPERATION,
                    "a file with MODE_SEQUENTIAL can only be read or written at its shared pointer");
        }
    }

    private void refuseIf(boolean bad, String why) {
        if (bad) {
            throw new Fault(MPI.ERR_AMODE, "access mode " + flags + " " + why);
        }
    }
}
