package io.tandem.values;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value could not be sent, built or combined. Only that call failed. On the rank where a codec, an operator or a constructor
 * threw, its exception is the cause.
 */
public final class ValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ValueException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
