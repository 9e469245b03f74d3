/** Ordered, reliable links that carry frames between two ranks. Nothing here knows of tags, matching or threads. */
@NullMarked
package io.tandem.transport.internal;

import org.jspecify.annotations.NullMarked;
