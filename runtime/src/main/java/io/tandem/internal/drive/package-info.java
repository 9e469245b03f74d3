/** Who owns the engine when, and how the other threads post to it and wait. */
@NullMarked
package io.tandem.internal.drive;

import org.jspecify.annotations.NullMarked;
