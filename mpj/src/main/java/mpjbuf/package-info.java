/** The buffer that MPJ Express has in the signatures of {@code Pack} and {@code Unpack}, and the ways to make one. */
@NullMarked
package mpjbuf;

import org.jspecify.annotations.NullMarked;
