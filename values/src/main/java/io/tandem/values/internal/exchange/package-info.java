/** Moves parcels between ranks. */
@NullMarked
package io.tandem.values.internal.exchange;

import org.jspecify.annotations.NullMarked;
