/** Calls a program's main method, in a rank's own JVM or on ranks that are threads. */
@NullMarked
package io.tandem.internal.program;

import org.jspecify.annotations.NullMarked;
