/** What the ranks run: a class, a jar or a source file, and its class path. */
@NullMarked
package io.tandem.launcher.internal.program;

import org.jspecify.annotations.NullMarked;
