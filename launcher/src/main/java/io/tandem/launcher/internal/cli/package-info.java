/** The command line. */
@NullMarked
package io.tandem.launcher.internal.cli;

import org.jspecify.annotations.NullMarked;
