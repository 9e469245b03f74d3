/** Checks collective calls and executes their schedules. */
@NullMarked
package io.tandem.internal.collective;

import org.jspecify.annotations.NullMarked;
