/** Makes one hang report, profile or trace of what the ranks tell. */
@NullMarked
package io.tandem.launcher.internal.insight;

import org.jspecify.annotations.NullMarked;
