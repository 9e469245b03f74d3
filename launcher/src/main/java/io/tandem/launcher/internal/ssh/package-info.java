/** Reaches a remote host through one ssh connection to an agent, which is copied there with the program. */
@NullMarked
package io.tandem.launcher.internal.ssh;

import org.jspecify.annotations.NullMarked;
