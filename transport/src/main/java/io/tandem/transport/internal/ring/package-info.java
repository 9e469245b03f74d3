/** Links over rings in memory that both ends can see. */
@NullMarked
package io.tandem.transport.internal.ring;

import org.jspecify.annotations.NullMarked;
