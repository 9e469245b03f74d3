/** The {@code tandem cannon} command. */
@NullMarked
package io.tandem.cannon.internal.cli;

import org.jspecify.annotations.NullMarked;
