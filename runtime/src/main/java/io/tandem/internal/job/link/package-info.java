/** How ranks connect to each other, within a job and between jobs. */
@NullMarked
package io.tandem.internal.job.link;

import org.jspecify.annotations.NullMarked;
