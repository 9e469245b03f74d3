/** What the two dialects of package {@code mpi} share. Their jars never meet, so it lies here. */
@NullMarked
package io.tandem.internal.dialect;

import org.jspecify.annotations.NullMarked;
