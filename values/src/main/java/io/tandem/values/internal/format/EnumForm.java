package io.tandem.values.internal.format;

import java.util.HashMap;
import java.util.Map;

/** A constant travels by name, so that ranks whose enums differ in order cannot mistake it. */
final class EnumForm extends Form {
    private final Map<String, Object> constants = new HashMap<>();

    EnumForm(Class<?> type) {
        super(type, Identity.NONE);
        // A constant with a body has a class of its own.
        for (Object constant : (type.isEnum() ? type : type.getSuperclass()).getEnumConstants()) {
            if (type.isInstance(constant)) {
                constants.put(((Enum<?>) constant).name(), constant);
            }
        }
    }

    @Override
    void write(Encoder encoder, Object value) {
        Strings.write(encoder.output, ((Enum<?>) value).name());
    }

    @Override
    Object read(Decoder decoder, int id) {
        String name = Strings.read(decoder.input);
        Object constant = constants.get(name);
        if (constant == null) {
            throw new Refusal(type.getName() + " has no constant " + name + " on this rank");
        }
        return constant;
    }
}
