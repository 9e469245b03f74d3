/** What can be measured, and with which settings. */
@NullMarked
package io.tandem.bench.internal;

import org.jspecify.annotations.NullMarked;
