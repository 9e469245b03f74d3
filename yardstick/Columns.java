import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.FileRegion;
import io.tandem.Layout;
import io.tandem.Session;
import io.tandem.SharedFile;
import io.tandem.Span;
import io.tandem.Tandem;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Twin of columns.c: {@code Columns FILE ROWS COLUMNS WIDTH}. README.md explains it. */
public class Columns {
    public static void main(String[] args) throws IOException {
        try (Session session = Tandem.open()) {
            Communicator world = session.world();
            int rank = world.rank();
            int size = world.size();
            int rows = Integer.parseInt(args[1]);
            int columns = Integer.parseInt(args[2]);
            int width = Integer.parseInt(args[3]);
            int own = columns / size;
            double[] mine = new double[rows * own];
            for (int row = 0; row < rows; row++) {
                for (int j = 0; j < own; j++) {
                    mine[row * own + j] = (long) row * columns + (j / width * size + rank) * width + j % width;
                }
            }
            Layout bands = Layout.of(ElementType.DOUBLE).repeat(width).resized(0, 8L * width * size);

            Path path = Path.of(args[0]);
            if (rank == 0) {
                try (OutputStream plain = new FileOutputStream(args[0])) {
                    byte[] zeros = new byte[1 << 20];
                    for (long done = 0; done < 8L * rows * columns; done += zeros.length) {
                        plain.write(zeros);
                    }
                }
            }
            for (int repeat = 0; repeat < 4; repeat++) {
                if (rank == 0) {
                    Files.delete(path);
                }
                world.barrier();
                long start = System.nanoTime();
                try (SharedFile file = SharedFile.open(world, path, CREATE, WRITE)) {
                    file.writeAll(
                            Span.of(mine), FileRegion.at(8L * width * rank).laidOutAs(bands));
                }
                world.barrier();
                if (rank == 0) {
                    System.out.println((System.nanoTime() - start) / 1e9);
                }
            }
        }
    }
}
