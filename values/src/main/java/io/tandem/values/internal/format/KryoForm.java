package io.tandem.values.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import java.util.Locale;

/** A value of the JDK that Kryo has a serializer for: numbers, times, locales, patterns and the like. */
final class KryoForm extends Form {
    private final Kryo kryo = new Kryo();
    private final Serializer<Object> serializer;

    @SuppressWarnings("unchecked")
    KryoForm(Class<?> type) {
        super(type, Identity.NONE);
        kryo.setDefaultSerializer(new NoneKnown());
        serializer = (Serializer<Object>) choose(type);
    }

    /** Kryo has these serializers, but leaves them out of its defaults. */
    private Serializer<?> choose(Class<?> type) {
        return switch (type.getName()) {
            case "java.net.URI" -> new DefaultSerializers.URISerializer();
            case "java.sql.Timestamp" -> new DefaultSerializers.TimestampSerializer();
            case "java.util.Locale" -> new WholeLocale();
            case "java.util.UUID" -> new DefaultSerializers.UUIDSerializer();
            case "java.util.regex.Pattern" -> new DefaultSerializers.PatternSerializer();
            case "java.util.concurrent.atomic.AtomicBoolean" -> new DefaultSerializers.AtomicBooleanSerializer();
            case "java.util.concurrent.atomic.AtomicInteger" -> new DefaultSerializers.AtomicIntegerSerializer();
            case "java.util.concurrent.atomic.AtomicLong" -> new DefaultSerializers.AtomicLongSerializer();
            default -> kryo.getDefaultSerializer(type);
        };
    }

    /** Kryo's own drops the script and the extensions. A language tag has those, but cannot hold every variant. */
    private static final class WholeLocale extends DefaultSerializers.LocaleSerializer {
        @Override
        public void write(Kryo kryo, Output output, Locale locale) {
            boolean tagged = Locale.forLanguageTag(locale.toLanguageTag()).equals(locale);
            output.writeString(tagged ? locale.toLanguageTag() : null);
            if (!tagged) {
                super.write(kryo, output, locale);
            }
        }

        @Override
        public Locale read(Kryo kryo, Input input, Class<? extends Locale> type) {
            String tag = input.readString();
            return tag != null ? Locale.forLanguageTag(tag) : super.read(kryo, input, type);
        }
    }

    /** Takes the place of Kryo's serializer of fields, which would reach for them with {@code Unsafe}. */
    private static final class NoneKnown extends SerializerFactory.BaseSerializerFactory<Serializer<?>> {
        @Override
        @SuppressWarnings("rawtypes") // as Kryo declares it
        public Serializer<?> newSerializer(Kryo kryo, Class type) {
            throw Jdk.notAValue(type);
        }
    }

    @Override
    void write(Encoder encoder, Object value) {
        serializer.write(kryo, encoder.output, value);
    }

    @Override
    Object read(Decoder decoder, int id) {
        return serializer.read(kryo, decoder.input, type);
    }
}
