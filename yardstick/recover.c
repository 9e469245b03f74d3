/* The twin of Recover.java. Arguments: the rank to kill, and a file for the time of its death. */
#include <mpi.h>
#include <mpi-ext.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define WARM_UP_NS 700000000L

static long now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000L + now.tv_nsec;
}

static void write_note(const char *path, long ns) {
    FILE *note = fopen(path, "w");
    if (!note || fprintf(note, "%ld", ns) < 0 || fclose(note)) MPI_Abort(MPI_COMM_WORLD, 1);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int victim = atoi(argv[1]), rank, error, kind;
    MPI_Comm team = MPI_COMM_WORLD;
    MPI_Comm_rank(team, &rank);
    MPI_Comm_set_errhandler(team, MPI_ERRORS_RETURN);
    long start_ns = now_ns();
    do {
        /* Rank 0's clock decides when the warm-up is over. */
        long late = rank == 0 && now_ns() - start_ns > WARM_UP_NS;
        error = MPI_Allreduce(MPI_IN_PLACE, &late, 1, MPI_LONG, MPI_SUM, team);
        if (!error && late && rank == victim) {
            write_note(argv[2], 0);
            write_note(argv[2], now_ns());
            raise(SIGKILL);
        }
    } while (!error);
    MPI_Error_class(error, &kind);
    if (kind != MPI_ERR_PROC_FAILED && kind != MPI_ERR_REVOKED) MPI_Abort(team, 1);

    MPIX_Comm_revoke(team);
    if (MPIX_Comm_shrink(MPI_COMM_WORLD, &team)) MPI_Abort(MPI_COMM_WORLD, 1);
    MPI_Comm_set_errhandler(team, MPI_ERRORS_ARE_FATAL);
    long survivors = 1, death_ns;
    MPI_Allreduce(MPI_IN_PLACE, &survivors, 1, MPI_LONG, MPI_SUM, team);
    long end_ns = now_ns();
    MPI_Allreduce(MPI_IN_PLACE, &end_ns, 1, MPI_LONG, MPI_MAX, team);
    MPI_Comm_rank(team, &rank);
    if (rank == 0) {
        FILE *note = fopen(argv[2], "r");
        if (!note || fscanf(note, "%ld", &death_ns) != 1) MPI_Abort(team, 1);
        printf("recovered %ld %ld\n", survivors, end_ns - death_ns);
        fflush(stdout);
    }
    MPI_Finalize();
}
