/** The network of a real job: shared memory within a host, and TCP between hosts. */
@NullMarked
package io.tandem.transport.internal.host;

import org.jspecify.annotations.NullMarked;
