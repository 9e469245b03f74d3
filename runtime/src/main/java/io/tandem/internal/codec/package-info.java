/** The one form of all that is no rank's message. It needs only the JDK, since the launcher's jar carries a copy to remote hosts. */
@NullMarked
package io.tandem.internal.codec;

import org.jspecify.annotations.NullMarked;
