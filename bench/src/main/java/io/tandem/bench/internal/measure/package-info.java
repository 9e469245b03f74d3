/** The benchmarks, as every rank runs them. Nothing here reports a time before it has checked the data. */
@NullMarked
package io.tandem.bench.internal.measure;

import org.jspecify.annotations.NullMarked;
