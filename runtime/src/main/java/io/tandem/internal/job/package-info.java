/** Joining a job: the coordinator, the handshake, and the connections between all pairs of ranks. */
@NullMarked
package io.tandem.internal.job;

import org.jspecify.annotations.NullMarked;
