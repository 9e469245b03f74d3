/** Moving panels round the rings of a torus while the kernel multiplies. */
@NullMarked
package io.tandem.cannon.internal.shift;

import org.jspecify.annotations.NullMarked;
