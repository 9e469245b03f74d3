/** What a rank tells the launcher about itself: its state for a hang report, its profile and its trace. */
@NullMarked
package io.tandem.internal.insight;

import org.jspecify.annotations.NullMarked;
