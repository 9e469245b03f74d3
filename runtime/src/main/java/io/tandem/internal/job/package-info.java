/** A rank as a member of its job: joining, the lifeline to the coordinator, and leaving. */
@NullMarked
package io.tandem.internal.job;

import org.jspecify.annotations.NullMarked;
