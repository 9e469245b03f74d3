/** What a rank is told by its variables and its scheduler, and finds out about its host and its JVM. */
@NullMarked
package io.tandem.internal.job.environment;

import org.jspecify.annotations.NullMarked;
