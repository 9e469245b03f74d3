/** Runs one job from start to end, and names the cause if it fails. */
@NullMarked
package io.tandem.launcher.internal.job;

import org.jspecify.annotations.NullMarked;
