/** What the launcher needs of its operating system, beyond what Java offers everywhere. */
@NullMarked
package io.tandem.launcher.internal.platform;

import org.jspecify.annotations.NullMarked;
