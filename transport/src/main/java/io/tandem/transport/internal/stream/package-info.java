/** The bytes of one connection, as they are or under TLS. */
@NullMarked
package io.tandem.transport.internal.stream;

import org.jspecify.annotations.NullMarked;
