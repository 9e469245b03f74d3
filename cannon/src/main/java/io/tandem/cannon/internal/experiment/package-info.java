/** The benchmarks' door to Cannon's internals. */
@NullMarked
package io.tandem.cannon.internal.experiment;

import org.jspecify.annotations.NullMarked;
