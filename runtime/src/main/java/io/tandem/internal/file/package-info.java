/** Files that ranks open together. They talk through the public API, and each rank reaches the disk itself. */
@NullMarked
package io.tandem.internal.file;

import org.jspecify.annotations.NullMarked;
