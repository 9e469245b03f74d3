/** Distributed matrices and tensors, their files, and their product by Cannon's algorithm. */
@NullMarked
package io.tandem.cannon;

import org.jspecify.annotations.NullMarked;
