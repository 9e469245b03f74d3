/**
 * Open MPI 5.0's Java API, translated call by call to {@code io.tandem}. A program starts at {@link mpi.MPI}.
 *
 * <p>A buffer argument is an array of a primitive type or a {@link java.nio.Buffer}. Data starts at index 0 and may reach
 * the capacity: position and limit are ignored and left unchanged, and {@code MPI.slice} gives an offset. A buffer that
 * a rank does not use, or whose count is zero, may be null.
 *
 * <p>A call that fails goes to the {@link mpi.Errhandler} of its communicator or window, which by default ends the job.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
