/** The reductions, and the loops that apply them to packed data. */
@NullMarked
package io.tandem.internal.reduce;

import org.jspecify.annotations.NullMarked;
