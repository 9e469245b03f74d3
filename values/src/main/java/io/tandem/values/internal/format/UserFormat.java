package io.tandem.values.internal.format;

import io.tandem.values.Codec;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The encoding of a user's codec. */
public record UserFormat(Codec codec) implements Format {
    @Override
    public Parcel encode(@Nullable Object value) throws Exception {
        return new Parcel(List.of(Objects.requireNonNull(codec.encode(value), "the codec returned null")), List.of());
    }

    @Override
    public @Nullable Object decode(Parcel parcel, Type type) throws Exception {
        if (parcel.body().size() != 1 || !parcel.arrays().isEmpty()) {
            throw new Refusal("the sender used no codec");
        }
        Object value = codec.decode(parcel.body().getFirst(), type);
        if (value != null) {
            Bound.of(type).check(value.getClass());
        }
        return value;
    }
}
