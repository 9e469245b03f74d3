/** What the ranks must decide together, so that all go on or all stop. */
@NullMarked
package io.tandem.cannon.internal.group;

import org.jspecify.annotations.NullMarked;
