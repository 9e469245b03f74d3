/** The product of two blocks on one rank: plain loops around one small tile, as in BLIS. */
@NullMarked
package io.tandem.cannon.internal.kernel;

import org.jspecify.annotations.NullMarked;
