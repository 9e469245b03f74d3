package io.tandem.values.internal.format;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields that an object sends. They are reached by reflection, because Kryo's way, {@code Unsafe}, warns. */
final class Fields {
    private record Member(
            Field field, String label, @Nullable Scalar primitive, Slot slot) {}

    private final Member[] members;
    final int fingerprint;

    Fields(List<Field> fields, Bindings bindings) {
        members = new Member[fields.size()];
        int hash = 0;
        for (int i = 0; i < members.length; i++) {
            Field field = fields.get(i);
            Class<?> owner = field.getDeclaringClass();
            if (!field.trySetAccessible()) {
                throw Refusal.unsendable(owner, "is in a package that " + owner.getModule() + " does not open");
            }
            String label = (owner.isAnonymousClass() ? owner.getName() : owner.getSimpleName()) + "." + field.getName();
            Scalar primitive = field.getType().isPrimitive() ? Scalar.of(field.getType()) : null;
            members[i] = new Member(field, label, primitive, bindings.slot(field.getGenericType()));
            hash = 31 * hash + (field.getType().getName() + " " + field.getName()).hashCode();
        }
        fingerprint = hash;
    }

    /** Returns the fields of a class and of its ancestors outside the JDK, but for static and transient ones. */
    static Fields ofClass(Class<?> type, Bindings bindings) {
        List<Field> fields = new ArrayList<>();
        boolean leavesOut = false;
        for (Class<?> owner = type; !Jdk.owns(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) {
                    continue;
                }
                if (Modifier.isTransient(field.getModifiers())) {
                    leavesOut = true;
                } else {
                    fields.add(field);
                }
            }
        }
        if (leavesOut && writesItself(type)) {
            throw Refusal.unsendable(type, "has transient fields that only Java serialization restores; use a Codec");
        }
        fields.sort(new ScalarsFirst());
        return new Fields(fields, bindings);
    }

    private static boolean writesItself(Class<?> type) {
        for (Class<?> owner = type; !Jdk.owns(owner); owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (List.of("writeObject", "writeReplace", "writeExternal").contains(method.getName())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A cycle may put an object into a set before all its fields are read. Those that it hashes are mostly scalars. */
    private static final class ScalarsFirst implements Comparator<Field> {
        @Override
        public int compare(Field a, Field b) {
            int order = Integer.compare(rank(a.getType()), rank(b.getType()));
            return order != 0 ? order : a.getName().compareTo(b.getName());
        }

        private static int rank(Class<?> type) {
            return Scalar.of(type) != null || type.isEnum() ? 0 : ContainerForm.holds(type) || type.isArray() ? 2 : 1;
        }
    }

    void write(Encoder encoder, Object owner) throws ReflectiveOperationException {
        for (Member member : members) {
            Object value = member.field.get(owner);
            try {
                if (member.primitive != null) {
                    member.primitive.write(encoder.output, value);
                } else {
                    encoder.write(value, member.slot);
                }
            } catch (Refusal refusal) {
                throw refusal.inside(member.label);
            }
        }
    }

    @Nullable
    Object[] readAll(Decoder decoder) throws ReflectiveOperationException {
        @Nullable Object[] values = new Object[members.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = read(decoder, members[i]);
        }
        return values;
    }

    void readInto(Decoder decoder, Object owner) throws ReflectiveOperationException {
        for (Member member : members) {
            member.field.set(owner, read(decoder, member));
        }
    }

    void set(Object owner, @Nullable Object[] values) throws ReflectiveOperationException {
        for (int i = 0; i < values.length; i++) {
            members[i].field.set(owner, values[i]);
        }
    }

    private static @Nullable Object read(Decoder decoder, Member member) throws ReflectiveOperationException {
        try {
            return member.primitive != null ? member.primitive.read(decoder.input) : decoder.read(member.slot);
        } catch (Refusal refusal) {
            throw refusal.inside(member.label);
        }
    }
}
