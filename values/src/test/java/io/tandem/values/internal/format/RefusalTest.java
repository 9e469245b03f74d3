package io.tandem.values.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.esotericsoftware.kryo.io.Output;
import io.tandem.values.ValueType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class RefusalTest {
    private static final AtomicBoolean TRAP_RAN = new AtomicBoolean();

    private final Trip trip = new Trip();

    record Job(String name, Object task) {}

    record Batch(List<Job> jobs) {}

    interface Source<T> {}

    record Box<T>(List<T> items) implements Source<T> {}

    record Words(String text) implements Source<String> {}

    record Positive(int number) {
        Positive {
            if (number <= 0) {
                throw new IllegalArgumentException("not positive");
            }
        }
    }

    static final class Trap {
        static {
            TRAP_RAN.set(true);
        }
    }

    static final class Packed implements Serializable {
        private static final long serialVersionUID = 1;
        transient int[] items = {1};

        Object writeReplace() {
            return items;
        }
    }

    @Test
    void anUnsendableFieldIsNamed() throws Exception {
        Runnable lambda = () -> {};
        Map<Object, String> reasons = Map.of(
                new Thread(),
                "java.lang.Thread is a class of the JDK that cannot be sent",
                new Thread() {},
                "extends java.lang.Thread",
                lambda,
                "is a lambda",
                String.class,
                "java.lang.Class is a class of the JDK",
                new Packed(),
                "only Java serialization restores",
                new TreeSet<>(Comparator.comparingInt(String::length)),
                "the comparator of a TreeSet");

        reasons.forEach((task, reason) -> assertThatThrownBy(() -> trip.encode(new Batch(List.of(new Job("j", task)))))
                .hasMessageContainingAll("in Batch.jobs > Job.task", reason));
        assertThat(trip.as(new Job("j", 1), Job.class)).isEqualTo(new Job("j", 1));
    }

    @Test
    void aRecordCannotContainItself() {
        Batch batch = new Batch(new ArrayList<>());
        batch.jobs().add(new Job("j", batch));

        assertThatThrownBy(() -> trip.encode(batch)).hasMessageContainingAll("Job.task", "Batch contains itself");
    }

    @Test
    void typeArgumentsBoundEveryElement() {
        refuses("text", new ValueType<Job>() {}, "Job but found java.lang.String");
        refuses(
                List.of("a", 1),
                new ValueType<List<String>>() {},
                "expected java.lang.String but found java.lang.Integer");
        refuses(Map.of("a", 1), new ValueType<Map<Integer, String>>() {}, "expected java.lang.Integer");
        refuses(Optional.of(List.of(1)), new ValueType<Optional<? extends List<Long>>>() {}, "expected java.lang.Long");
        refuses(new Box<>(List.of(1)), new ValueType<Source<String>>() {}, "in Box.items, expected java.lang.String");
        refuses(new Words("a"), new ValueType<Source<Long>>() {}, "Source<java.lang.Long> but found");
        refuses(new List<?>[] {List.of(1)}, new ValueType<List<String>[]>() {}, "expected java.lang.String");
        Properties loose = new Properties();
        loose.setProperty("a", "b");
        refuses(loose, new ValueType<Map<String, Long>>() {}, "expected java.lang.Long");
        refuses(new int[9000], new ValueType<long[]>() {}, "expected long[] but found int[]");
    }

    private void refuses(Object value, ValueType<?> type, String reason) {
        assertThatThrownBy(() -> trip.as(value, type)).hasMessageContaining(reason);
    }

    @Test
    void noCodeRunsOfAClassOutsideTheBound() {
        Parcel parcel = naming(RefusalTest.class.getName() + "$Trap", 0);

        assertThatThrownBy(() -> trip.decode(parcel, Job.class)).hasMessageContaining("Trap");
        assertThat(TRAP_RAN).isFalse();
    }

    @Test
    void aClassThatIsMissingOrDiffersIsNamed() {
        assertThatThrownBy(() -> trip.decode(naming("their.Own", 0), Object.class))
                .hasMessageContaining("their.Own, which is not on the class path");
        assertThatThrownBy(() -> trip.decode(naming(Job.class.getName(), 0), Job.class))
                .hasMessageContaining("Job has other fields on the sender");
    }

    @Test
    void aShortMessageCannotAskForMuchMemory() {
        assertThatThrownBy(() -> trip.decode(naming("java.util.HashMap", 1 << 30), Map.class))
                .hasMessageContaining("malformed");
    }

    @Test
    void aRecordsConstructorChecksWhatArrives() throws Exception {
        Parcel parcel = trip.encode(new Positive(1));
        byte[] body = parcel.body().getFirst();
        body[body.length - 1] = 0;

        assertThatThrownBy(() -> trip.decode(parcel, Positive.class))
                .hasMessageContaining("Positive threw")
                .hasRootCauseMessage("not positive");
    }

    @Test
    void aDamagedMessageGivesAnExceptionOrAValueOfTheType() throws Exception {
        Batch batch = new Batch(List.of(new Job("a", Map.of(1, new int[] {2})), new Job("b", Optional.of(3.0))));
        byte[] whole = trip.encode(batch).body().getFirst();
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            byte[] damaged = Arrays.copyOf(whole, round % 5 == 0 ? random.nextInt(1, whole.length) : whole.length);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();

            Throwable thrown =
                    catchThrowable(() -> assertThat(trip.decode(new Parcel(List.of(damaged), List.of()), Batch.class))
                            .isInstanceOf(Batch.class));

            assertThat(thrown instanceof Error)
                    .as("round %d threw %s", round, thrown)
                    .isFalse();
        }
    }

    private static Parcel naming(String className, int count) {
        Output output = new Output(200);
        output.writeVarInt(Encoder.NEW_CLASS, true);
        Strings.write(output, className);
        output.writeInt(0);
        output.writeVarInt(count, true);
        return new Parcel(List.of(output.toBytes()), List.of());
    }
}
