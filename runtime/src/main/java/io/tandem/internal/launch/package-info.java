/** The launcher's door to the runtime: a {@code Supervisor} in its own JVM, and a {@code Tie} in each rank's. */
@NullMarked
package io.tandem.internal.launch;

import org.jspecify.annotations.NullMarked;
