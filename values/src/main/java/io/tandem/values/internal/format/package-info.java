/** Turns values into parcels and back, and knows nothing of ranks. */
@NullMarked
package io.tandem.values.internal.format;

import org.jspecify.annotations.NullMarked;
