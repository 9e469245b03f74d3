/** Starts, watches and stops the ranks of one host, in the launcher or in its agent there. */
@NullMarked
package io.tandem.launcher.internal.host;

import org.jspecify.annotations.NullMarked;
