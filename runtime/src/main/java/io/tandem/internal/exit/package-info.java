/** Tells whether a thread calls Tandem from a handler, with an exception in hand. */
@NullMarked
package io.tandem.internal.exit;

import org.jspecify.annotations.NullMarked;
