package io.tandem.values.internal.format;

import io.tandem.values.ValueType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/** Encodes with one format and decodes with another, as two ranks do. */
final class Trip {
    private final Format sender = new StandardFormat();
    private final Format receiver = new StandardFormat();

    Parcel encode(Object value) throws Exception {
        return sender.encode(value);
    }

    Object decode(Parcel parcel, Type type) throws Exception {
        return receiver.decode(parcel, type);
    }

    <T> T as(Object value, Class<T> type) throws Exception {
        return type.cast(decode(encode(value), type));
    }

    Object as(Object value, ValueType<?> type) throws Exception {
        return decode(
                encode(value),
                ((ParameterizedType) type.getClass().getGenericSuperclass()).getActualTypeArguments()[0]);
    }
}
