/** Merges the ranks' output. */
@NullMarked
package io.tandem.launcher.internal.output;

import org.jspecify.annotations.NullMarked;
