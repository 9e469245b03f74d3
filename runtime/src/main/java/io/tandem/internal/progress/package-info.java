/** The built-in progress policies. */
@NullMarked
package io.tandem.internal.progress;

import org.jspecify.annotations.NullMarked;
