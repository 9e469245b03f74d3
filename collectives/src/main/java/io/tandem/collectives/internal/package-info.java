/** Collectives as pure functions: a call goes in and its steps come out. Nothing here does I/O. */
@NullMarked
package io.tandem.collectives.internal;

import org.jspecify.annotations.NullMarked;
