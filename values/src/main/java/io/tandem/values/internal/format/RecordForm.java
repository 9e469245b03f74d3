package io.tandem.values.internal.format;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** A record is rebuilt by its canonical constructor, whose checks therefore hold on every rank. */
final class RecordForm extends Form {
    private final Fields fields;
    private final Constructor<?> constructor;

    RecordForm(Class<?> type, Bindings bindings) {
        super(type, Identity.LATE);
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] parameters = new Class<?>[components.length];
        List<Field> inOrder = new ArrayList<>();
        for (int i = 0; i < components.length; i++) {
            parameters[i] = components[i].getType();
            try {
                inOrder.add(type.getDeclaredField(components[i].getName()));
            } catch (NoSuchFieldException e) {
                throw new Refusal(type.getName() + " has no field for " + components[i], e);
            }
        }
        fields = new Fields(inOrder, bindings);
        Constructor<?> canonical = Constructors.find(type, parameters);
        if (canonical == null) {
            throw Refusal.unsendable(type, "is in a package that " + type.getModule() + " does not open");
        }
        constructor = canonical;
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
        return Constructors.call(constructor, fields.readAll(decoder));
    }
}
