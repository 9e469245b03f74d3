/** Reaches a remote host through one connection, by ssh or srun, to an agent, which is copied there with the program. */
@NullMarked
package io.tandem.launcher.internal.ssh;

import org.jspecify.annotations.NullMarked;
