package mpi;

import io.tandem.Tandem;
import java.util.function.Consumer;

/** Runs a test on ranks that are threads, each with a communicator of its own in place of the static world. */
final class Ranks {
    private Ranks() {}

    static void run(int ranks, Consumer<Intracomm> body) {
        Tandem.runLocal(ranks, session -> {
            body.accept(new Intracomm(session.world()));
            session.world().barrier();
        });
    }

    static double[][] matrix(int rows, int columns, int seed) {
        double[][] matrix = new double[rows][columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                matrix[row][column] = seed * 1e7 + row * columns + column;
            }
        }
        return matrix;
    }
}
