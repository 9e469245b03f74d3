/** The coordinator, which introduces a job's ranks to each other and judges its failures. */
@NullMarked
package io.tandem.internal.job.coordinator;

import org.jspecify.annotations.NullMarked;
