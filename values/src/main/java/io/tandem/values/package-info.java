/** Sends objects between ranks. Start at {@link io.tandem.values.Values}. */
@NullMarked
package io.tandem.values;

import org.jspecify.annotations.NullMarked;
