/** How the members of a communicator come to one answer while some of them die. */
@NullMarked
package io.tandem.internal.agreement;

import org.jspecify.annotations.NullMarked;
