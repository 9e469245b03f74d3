/** NumPy's file format: its header, its numbers, and the blocks of an array that ranks hold. */
@NullMarked
package io.tandem.internal.npy;

import org.jspecify.annotations.NullMarked;
