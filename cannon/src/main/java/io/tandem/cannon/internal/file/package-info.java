/** The {@code .npy} and Matrix Market formats. A fault in a file is an {@code IOException} that gives the cause. */
@NullMarked
package io.tandem.cannon.internal.file;

import org.jspecify.annotations.NullMarked;
