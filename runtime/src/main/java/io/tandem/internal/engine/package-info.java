/** The state machine that runs one rank's operations and carries the frames of their protocols. */
@NullMarked
package io.tandem.internal.engine;

import org.jspecify.annotations.NullMarked;
