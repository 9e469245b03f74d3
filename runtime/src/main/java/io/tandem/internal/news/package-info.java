/** What ranks and their coordinator tell whoever has started them. It depends on no working part of the runtime. */
@NullMarked
package io.tandem.internal.news;

import org.jspecify.annotations.NullMarked;
