/* sgemm N: as dgemm, in single precision. */
#define GEMM cblas_sgemm
#define REAL float
#include "dgemm.c"
