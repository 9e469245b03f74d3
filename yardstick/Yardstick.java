import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** The Java side of the yardstick, written against Open MPI's Java API. Twin of yardstick.c. */
public final class Yardstick {
    private static final int BATCHES = 9;
    private static final int WINDOW = 64;
    private static final double WARM_UP_S = 0.7;
    private static final double BATCH_S = 0.04;

    private interface Step {
        void run() throws MPIException;
    }

    private final int rank = MPI.COMM_WORLD.getRank();
    private final int size = MPI.COMM_WORLD.getSize();
    private final String kind;
    private final int bytes;
    private final boolean toAll;
    private final ByteBuffer out;
    private final ByteBuffer in;
    private final ByteBuffer[] slots = new ByteBuffer[WINDOW];
    private final Request[] requests = new Request[WINDOW];
    private final int[] counts = new int[size];
    private final int[] offsets = new int[size];
    private long work;
    private double sink;

    private Yardstick(String name) throws MPIException {
        kind = name.split(":")[0];
        bytes = Integer.parseInt(name.split(":")[1]);
        toAll = kind.equals("first") || kind.equals("alltoallv") || kind.equals("allgather");
        int total = bytes * (kind.equals("window") ? WINDOW : toAll ? size : 1);
        out = filled(total, rank + 1);
        in = filled(total, -1);
        Arrays.fill(counts, bytes);
        Arrays.setAll(offsets, i -> toAll ? i * bytes : 0);
        if (kind.equals("window")) {
            Arrays.setAll(slots, i -> MPI.slice(rank == 0 ? out : in, i * bytes));
        }
    }

    public static void main(String[] args) throws MPIException {
        for (String name : MPI.Init(args)) {
            double figure = new Yardstick(name).measure();
            if (MPI.COMM_WORLD.getRank() == 0) {
                System.out.printf(Locale.ROOT, "%s %.3f%n", name, figure);
            }
        }
        MPI.Finalize();
    }

    private double measure() throws MPIException {
        double figure = switch (kind) {
            case "first" -> slowest(this::alltoallv, 1) * 1e6;
            case "once" -> slowest(this::pingpong, 1) * 1e6 / 2;
            case "window" -> median(this::window) * 1e6 / WINDOW;
            case "alltoallv" -> median(this::alltoallv) * 1e6;
            case "allreduce" -> median(this::allreduce) * 1e6;
            case "allgather" -> median(this::allgather) * 1e6;
            case "broadcast" -> median(this::broadcast) * 1e6;
            case "pingpong" -> median(this::pingpong) * 1e6 / 2;
            case "overlap" -> overlap();
            default -> throw new IllegalArgumentException("no such case: " + kind);
        };
        boolean everyone = toAll || kind.equals("allreduce") || kind.equals("broadcast");
        ByteBuffer result = kind.equals("broadcast") && rank == size - 1 ? out : in;
        int last = kind.equals("window") && rank == 0 ? bytes - 1 : in.capacity() - 1;
        if ((everyone || rank < 2) && result.get(last) != (everyone ? size : 2 - rank)) {
            MPI.COMM_WORLD.abort(3);
        }
        return figure;
    }

    private void pingpong() throws MPIException {
        if (rank == 0) MPI.COMM_WORLD.send(out, bytes, MPI.BYTE, 1, 0);
        if (rank < 2) MPI.COMM_WORLD.recv(in, bytes, MPI.BYTE, 1 - rank, 0);
        if (rank == 1) MPI.COMM_WORLD.send(out, bytes, MPI.BYTE, 0, 0);
    }

    private void window() throws MPIException {
        if (rank > 1) return;
        for (int i = 0; i < WINDOW; i++) {
            requests[i] = rank == 0
                    ? MPI.COMM_WORLD.iSend(slots[i], bytes, MPI.BYTE, 1, 0)
                    : MPI.COMM_WORLD.iRecv(slots[i], bytes, MPI.BYTE, 0, 0);
        }
        Request.waitAll(requests);
        if (rank == 0) MPI.COMM_WORLD.recv(in, bytes, MPI.BYTE, 1, 1);
        else MPI.COMM_WORLD.send(out, bytes, MPI.BYTE, 0, 1);
    }

    private void alltoallv() throws MPIException {
        MPI.COMM_WORLD
                .iAllToAllv(out, counts, offsets, MPI.BYTE, in, counts, offsets, MPI.BYTE)
                .waitFor();
    }

    private void allreduce() throws MPIException {
        MPI.COMM_WORLD.allReduce(out, in, bytes / 8, MPI.LONG, MPI.MAX);
    }

    private void allgather() throws MPIException {
        MPI.COMM_WORLD.allGather(out, bytes, MPI.BYTE, in, bytes, MPI.BYTE);
    }

    private void broadcast() throws MPIException {
        MPI.COMM_WORLD.bcast(rank == size - 1 ? out : in, bytes, MPI.BYTE, size - 1);
    }

    private void compute() {
        double x = sink;
        for (long i = 0; i < work; i++) x = x * 0.999999 + 1;
        sink = x;
    }

    private void shiftWhileComputing() throws MPIException {
        Request receive = MPI.COMM_WORLD.iRecv(in, bytes, MPI.BYTE, rank ^ 1, 0);
        Request send = MPI.COMM_WORLD.iSend(out, bytes, MPI.BYTE, rank ^ 1, 0);
        compute();
        Request.waitAll(new Request[] {receive, send});
    }

    /** Fixed work sized to last as long as the transfer: 1 is perfect overlap, 2 is none. */
    private double overlap() throws MPIException {
        double transfer = middleOfThree(this::shiftWhileComputing);
        work = 20_000_000;
        for (int i = 0; i < 3; i++) work = (long) (work * transfer / middleOfThree(this::compute));
        double alone = middleOfThree(this::compute);
        return middleOfThree(this::shiftWhileComputing) / Math.max(alone, transfer);
    }

    private static double middleOfThree(Step step) throws MPIException {
        double[] each = {slowest(step, 1), slowest(step, 1), slowest(step, 1)};
        Arrays.sort(each);
        return each[1];
    }

    private static double median(Step step) throws MPIException {
        long repeats = 1;
        for (double spent = 0; spent < WARM_UP_S; ) {
            double seconds = slowest(step, repeats);
            spent += seconds;
            if (seconds < BATCH_S) repeats *= 2;
        }
        double[] each = new double[BATCHES];
        for (int i = 0; i < BATCHES; i++) each[i] = slowest(step, repeats) / repeats;
        Arrays.sort(each);
        return each[BATCHES / 2];
    }

    private static double slowest(Step step, long repeats) throws MPIException {
        MPI.COMM_WORLD.barrier();
        long start = System.nanoTime();
        for (long i = 0; i < repeats; i++) step.run();
        double[] seconds = {(System.nanoTime() - start) / 1e9};
        double[] most = new double[1];
        MPI.COMM_WORLD.allReduce(seconds, most, 1, MPI.DOUBLE, MPI.MAX);
        return most[0];
    }

    private static ByteBuffer filled(int bytes, int value) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
        for (int i = 0; i < bytes; i++) buffer.put(i, (byte) value);
        return buffer;
    }
}
