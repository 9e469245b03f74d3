package io.tandem.values;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** An encoding of your own, in place of the built-in one. Threads that share a {@link Values} call it at the same time. */
public interface Codec {
    /** Returns the bytes of a value, in an array that is not changed afterwards. */
    byte[] encode(@Nullable Object value) throws Exception;

    /**
     * Builds a value. The array is the codec's to keep.
     *
     * @param type the receiver's class, or the type argument of its {@link ValueType}
     */
    @Nullable
    Object decode(byte[] bytes, Type type) throws Exception;
}
