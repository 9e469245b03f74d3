/** Which hosts there are, and which ranks go on each. */
@NullMarked
package io.tandem.launcher.internal.placement;

import org.jspecify.annotations.NullMarked;
