/** Spans and layouts: where the bytes of a message lie in memory, and how they are packed. */
@NullMarked
package io.tandem.internal.data;

import org.jspecify.annotations.NullMarked;
