/** What a benchmark found, in the form in which it travels from rank 0 to the launcher. */
@NullMarked
package io.tandem.bench.internal.result;

import org.jspecify.annotations.NullMarked;
