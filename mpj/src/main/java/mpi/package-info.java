/**
 * The mpiJava 1.2 API as MPJ Express 0.44 has it, translated to {@code io.tandem}. A program starts at {@link mpi.MPI}.
 *
 * <p>Data is given as an array, an offset, a count and a {@link mpi.Datatype}. The offset is an index into the array, and
 * the count is in items of the type. An array that a rank does not use may be null. A receive may name more items than
 * arrive, or than its array holds. A call may send from the array that it receives into.
 *
 * <p>A call that fails throws {@link mpi.MPIException}.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
