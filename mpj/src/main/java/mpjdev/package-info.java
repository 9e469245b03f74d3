/** The superclass of {@link mpi.MPIException}. */
@NullMarked
package mpjdev;

import org.jspecify.annotations.NullMarked;
