/** Programs to read and run. They use only Tandem's public API. */
@NullMarked
package io.tandem.examples;

import org.jspecify.annotations.NullMarked;
