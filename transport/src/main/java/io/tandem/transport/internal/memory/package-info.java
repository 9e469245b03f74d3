/** Registered memory: shared with the ranks of one host, faulted in, locked, and usable by Netty. */
@NullMarked
package io.tandem.transport.internal.memory;

import org.jspecify.annotations.NullMarked;
