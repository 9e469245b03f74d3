package io.tandem.values.internal.format;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** An encoding of values. Safe from any thread. */
public interface Format {
    Parcel encode(@Nullable Object value) throws Exception;

    @Nullable
    Object decode(Parcel parcel, Type type) throws Exception;
}
