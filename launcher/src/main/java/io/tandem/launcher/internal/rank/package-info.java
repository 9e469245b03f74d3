/** What runs in a rank's JVM around the program's {@code main}. */
@NullMarked
package io.tandem.launcher.internal.rank;

import org.jspecify.annotations.NullMarked;
