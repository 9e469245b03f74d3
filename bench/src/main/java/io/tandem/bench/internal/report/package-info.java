/** Results as text, as JSON and as a page. */
@NullMarked
package io.tandem.bench.internal.report;

import org.jspecify.annotations.NullMarked;
