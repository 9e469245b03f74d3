package io.tandem.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Tandem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RanksAsThreadsTest {
    static final class Sum {
        static void main(String[] arguments) throws MPIException, IOException {
            Path folder = Path.of(MPI.Init(arguments)[0]);
            int rank = MPI.COMM_WORLD.getRank();
            int[] sum = {rank};
            MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
            MPI.Finalize();
            Files.writeString(folder.resolve("rank" + rank), "sum " + sum[0]);
        }
    }

    @Test
    void eachRankHasAWorldOfItsOwn(@TempDir Path folder) {
        Tandem.main("-n", "3", Sum.class.getName(), folder.toString());

        for (int rank = 0; rank < 3; rank++) {
            assertThat(folder.resolve("rank" + rank)).hasContent("sum 3");
        }
    }
}
