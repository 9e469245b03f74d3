/** Point-to-point messages: how a send meets its receive, and the protocols by which the data follows. */
@NullMarked
package io.tandem.internal.message;

import org.jspecify.annotations.NullMarked;
