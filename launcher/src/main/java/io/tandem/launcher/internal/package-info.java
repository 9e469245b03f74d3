/** The {@code tandem} command. A job goes from {@code cli} through {@code job} to each {@code host} and its ranks. */
@NullMarked
package io.tandem.launcher.internal;

import org.jspecify.annotations.NullMarked;
