/** Tandem's public API. Start at {@link io.tandem.Tandem}. */
@NullMarked
package io.tandem;

import org.jspecify.annotations.NullMarked;
