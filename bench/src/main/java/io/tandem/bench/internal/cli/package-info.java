/** Both ends of {@code tandem bench}: the launcher's, which runs jobs and reports, and the ranks'. */
@NullMarked
package io.tandem.bench.internal.cli;

import org.jspecify.annotations.NullMarked;
