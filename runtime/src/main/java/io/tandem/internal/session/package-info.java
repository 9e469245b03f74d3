/** Sessions and communicators: the public interfaces, checked and turned into the engine's operations. */
@NullMarked
package io.tandem.internal.session;

import org.jspecify.annotations.NullMarked;
