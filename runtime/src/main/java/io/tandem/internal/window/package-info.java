/** Windows as their users see them: epochs, bounds and synchronisation. */
@NullMarked
package io.tandem.internal.window;

import org.jspecify.annotations.NullMarked;
