/** What a rank needs of its operating system, beyond what Java offers everywhere. */
@NullMarked
package io.tandem.transport.internal.platform;

import org.jspecify.annotations.NullMarked;
