/** Links over Netty TCP channels, driven by whichever thread polls them. */
@NullMarked
package io.tandem.transport.internal.tcp;

import org.jspecify.annotations.NullMarked;
