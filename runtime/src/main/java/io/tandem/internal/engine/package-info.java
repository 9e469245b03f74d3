/** The state machine that moves one rank's messages. Follow a message from {@link io.tandem.internal.engine.Send}. */
@NullMarked
package io.tandem.internal.engine;

import org.jspecify.annotations.NullMarked;
