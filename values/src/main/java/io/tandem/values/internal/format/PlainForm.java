package io.tandem.values.internal.format;

import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** An ordinary class. Its constructor without parameters runs, if it has one, so that transient fields get values. */
final class PlainForm extends Form {
    private final Fields fields;
    private final @Nullable Constructor<?> constructor;
    private @Nullable ObjectInstantiator<?> blank;

    PlainForm(Class<?> type, Bindings bindings) {
        super(type, Identity.EARLY);
        fields = Fields.ofClass(type, bindings);
        constructor = Constructors.find(type);
    }

    @Override
    int fingerprint() {
        return fields.fingerprint;
    }

    @Override
    void write(Encoder encoder, Object value) throws ReflectiveOperationException {
        fields.write(encoder, value);
    }

    @Override
    Object read(Decoder decoder, int id) throws ReflectiveOperationException {
        Object value = constructor != null ? Constructors.call(constructor) : newBlank();
        decoder.created(id, value);
        fields.readInto(decoder, value);
        return value;
    }

    private Object newBlank() {
        if (blank == null) {
            blank = new StdInstantiatorStrategy().newInstantiatorOf(type);
        }
        return blank.newInstance();
    }
}
