// Twin of Columns.java: columns FILE ROWS COLUMNS WIDTH. README.md explains it.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int rows = atoi(argv[2]), columns = atoi(argv[3]), width = atoi(argv[4]);
    int own = columns / size;
    double *mine = malloc(sizeof(double) * rows * own);
    for (long row = 0; row < rows; row++) {
        for (int j = 0; j < own; j++) {
            mine[row * own + j] = row * columns + (j / width * size + rank) * width + j % width;
        }
    }
    MPI_Datatype band, bands;
    MPI_Type_contiguous(width, MPI_DOUBLE, &band);
    MPI_Type_vector(rows * (own / width), 1, size, band, &bands);
    MPI_Type_commit(&bands);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    if (rank == 0) {
        FILE *plain = fopen(argv[1], "w");
        for (int part = 0; part < size; part++) fwrite(mine, sizeof(double), (size_t) rows * own, plain);
        fclose(plain);
    }
    for (int repeat = 0; repeat < 4; repeat++) {
        if (rank == 0) remove(argv[1]);
        MPI_Barrier(MPI_COMM_WORLD);
        double start = MPI_Wtime();
        MPI_File file;
        MPI_File_open(MPI_COMM_WORLD, argv[1], MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
        MPI_File_set_view(file, sizeof(double) * width * rank, MPI_DOUBLE, bands, "native", MPI_INFO_NULL);
        MPI_File_write_all(file, mine, rows * own, MPI_DOUBLE, MPI_STATUS_IGNORE);
        MPI_File_close(&file);
        MPI_Barrier(MPI_COMM_WORLD);
        if (rank == 0) printf("%f\n", MPI_Wtime() - start);
    }
    MPI_Finalize();
}
