import io.tandem.Communicator;
import io.tandem.Span;
import java.util.Arrays;
import mpi.MPI;

/**
 * Times a matrix as MPI.OBJECT beside Tandem's spans, one way of a ping-pong on two ranks.
 *
 * <pre>bin/tandem run -n 2 yardstick/Rows.java [ROWSxCOLUMNS...]</pre>
 */
public class Rows {
    private static final int ROUNDS = 7;
    private static final double ROUND_SECONDS = 0.15;

    private record Way(String name, Runnable send, Runnable receive) {}

    public static void main(String[] args) {
        String[] shapes = MPI.Init(args);
        for (String shape :
                shapes.length > 0 ? shapes : new String[] {"128x1024", "1024x1024", "16x262144", "16384x16"}) {
            String[] sizes = shape.split("x", 2);
            compare(Integer.parseInt(sizes[0]), Integer.parseInt(sizes[1]));
        }
        MPI.Finalize();
    }

    private static void compare(int count, int columns) {
        Communicator world = MPI.COMM_WORLD.toCommunicator();
        int peer = 1 - world.rank();
        double[] flat = new double[count * columns];
        double[][] kept = new double[count][columns];
        double[][] fresh = {new double[count * columns]};
        double[][] rows = new double[count][];
        if (world.rank() == 0) {
            Arrays.setAll(rows, _ -> new double[columns]);
            rows[count - 1][columns - 1] = 42;
        }
        Way[] ways = {
            new Way("flat span", () -> world.send(Span.of(flat), peer, 0), () -> world.recv(Span.of(flat), peer, 0)),
            new Way("span of rows", () -> world.send(Span.of(kept), peer, 0), () -> world.recv(Span.of(kept), peer, 0)),
            new Way("new array", () -> world.send(Span.of(fresh[0]), peer, 0), () -> {
                fresh[0] = new double[count * columns];
                world.recv(Span.of(fresh[0]), peer, 0);
            }),
            new Way(
                    "MPI.OBJECT",
                    () -> MPI.COMM_WORLD.Send(rows, 0, count, MPI.OBJECT, peer, 0),
                    () -> MPI.COMM_WORLD.Recv(rows, 0, count, MPI.OBJECT, peer, 0))
        };
        double[][] seconds = new double[ways.length][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int way = 0; way < ways.length; way++) {
                seconds[way][round] = time(world, ways[way]);
            }
        }
        if (rows[count - 1][columns - 1] != 42) {
            throw new AssertionError("the rows did not arrive");
        }
        for (int way = 0; way < ways.length && world.rank() == 0; way++) {
            Arrays.sort(seconds[way]);
            System.out.printf(
                    "%dx%d  %-12s %9.0f us%n", count, columns, ways[way].name, seconds[way][ROUNDS / 2] * 1e6);
        }
    }

    private static double time(Communicator world, Way way) {
        double start = MPI.Wtime();
        boolean[] more = {true};
        int trips = 0;
        for (; more[0]; trips++) {
            (world.rank() == 0 ? way.send : way.receive).run();
            (world.rank() == 0 ? way.receive : way.send).run();
            more[0] = MPI.Wtime() - start < ROUND_SECONDS;
            world.broadcast(Span.of(more), 0);
        }
        return (MPI.Wtime() - start) / trips / 2;
    }
}
