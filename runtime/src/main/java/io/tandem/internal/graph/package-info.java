/** How ranks agree on the edges of a graph. */
@NullMarked
package io.tandem.internal.graph;

import org.jspecify.annotations.NullMarked;
