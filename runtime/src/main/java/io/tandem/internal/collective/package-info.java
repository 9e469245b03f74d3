/** Checks collective calls and carries out their steps. */
@NullMarked
package io.tandem.internal.collective;

import org.jspecify.annotations.NullMarked;
