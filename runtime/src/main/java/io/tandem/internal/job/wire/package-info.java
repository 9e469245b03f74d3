/** Sockets, and what ranks and their coordinator say on them. */
@NullMarked
package io.tandem.internal.job.wire;

import org.jspecify.annotations.NullMarked;
