/** The pool that lends registered memory. */
@NullMarked
package io.tandem.internal.pool;

import org.jspecify.annotations.NullMarked;
