/** How both ends of a connection prove that they know the secret. */
@NullMarked
package io.tandem.internal.job.proof;

import org.jspecify.annotations.NullMarked;
