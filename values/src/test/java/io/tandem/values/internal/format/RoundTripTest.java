package io.tandem.values.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.values.ValueType;
import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    private final Trip trip = new Trip();

    sealed interface Shape {}

    record Circle(double radius) implements Shape {}

    private record Group(String name, List<? extends Shape> parts) implements Shape {}

    enum Special implements Shape {
        PLAIN,
        WITH_BODY {
            @Override
            public String toString() {
                return "body";
            }
        }
    }

    record Primitives(boolean z, byte b, char c, short s, int i, long l, float f, double d) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Pair<A, B extends Comparable<B>>(A first, B second, A[] more) {}

    static class Base {
        private final long id;

        Base(long id) {
            this.id = id;
        }

        long id() {
            return id;
        }
    }

    static final class Derived extends Base {
        final String name;
        transient Thread worker = Thread.currentThread();

        Derived(long id, String name) {
            super(id);
            this.name = name;
        }
    }

    static final class Node {
        final Set<Node> friends = new HashSet<>();
        final transient List<String> scratch = new ArrayList<>();
        String name;
        Node next;

        @Override
        public boolean equals(Object other) {
            return other instanceof Node node && name.equals(node.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    static final class Tally extends HashMap<String, Long> {
        private static final long serialVersionUID = 1;
        String title = "none";
    }

    record Week(EnumSet<DayOfWeek> days, EnumMap<DayOfWeek, String> notes) {}

    @Test
    void valuesArriveEqual() throws Exception {
        List<Object> values = Arrays.asList(
                null,
                "",
                "x",
                "naïve 日本 \uD83D\uDE00 \uD800",
                "long".repeat(50_000),
                "é".repeat(100_000),
                Long.MIN_VALUE,
                -0.0,
                'c',
                Float.NaN,
                new Primitives(true, (byte) -1, '\uFFFF', (short) -2, Integer.MIN_VALUE, Long.MAX_VALUE, 1.5f, -2.5),
                new Group("g", List.of(new Circle(1), Special.PLAIN, Special.WITH_BODY, new Group(null, List.of()))),
                new BigDecimal("1.50"),
                BigInteger.TEN.pow(40),
                MathContext.DECIMAL64,
                new UUID(1, 2),
                Locale.CANADA_FRENCH,
                Duration.ofMillis(5),
                LocalDate.of(2020, 2, 29),
                Instant.EPOCH.atZone(ZoneId.of("Europe/Paris")),
                Path.of("a", "b"),
                new File("c"),
                URI.create("file:/d"),
                StandardCharsets.UTF_8,
                BitSet.valueOf(new long[] {5}),
                Optional.empty(),
                Optional.of(new Circle(2)),
                OptionalInt.of(3),
                Map.entry("k", 1),
                List.of(),
                List.of(1, 2, 3),
                Set.of("a"),
                Map.of(1, 2, 3, 4),
                Arrays.asList(1, null),
                Stream.of(1, null).toList(),
                new ArrayList<>(List.of(1, 2, 3)).subList(1, 2),
                new HashMap<>(Map.of(1, 2)).keySet(),
                Collections.nCopies(3, "x"),
                Collections.emptyMap(),
                Collections.synchronizedList(new ArrayList<>(List.of(1))),
                Collections.unmodifiableMap(new TreeMap<>(Map.of(1, 2))),
                new ConcurrentHashMap<>(Map.of(1, 2)),
                new CopyOnWriteArrayList<>(List.of(1)),
                EnumSet.of(DayOfWeek.MONDAY),
                new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1)),
                new Week(EnumSet.noneOf(DayOfWeek.class), new EnumMap<>(DayOfWeek.class)));
        for (Object value : values) {
            assertThat(trip.as(value, Object.class)).isEqualTo(value);
        }
        assertThat(trip.as(values, Object.class)).isEqualTo(values);
    }

    @Test
    void valuesWithoutEqualsArriveAlike() throws Exception {
        for (Object value : List.of(Pattern.compile("a+"), new AtomicLong(4), new AtomicReference<>("r"))) {
            assertThat(trip.as(value, Object.class)).hasSameClassAs(value).hasToString(value.toString());
        }
    }

    @Test
    void arraysOfEveryTypeAndNestingArriveWhetherSmallOrLarge() throws Exception {
        for (int length : new int[] {0, 3, 9000}) {
            Random random = new Random(length);
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            Object[] arrays = {
                bytes,
                new boolean[length],
                "x".repeat(length).toCharArray(),
                new short[length],
                new float[length],
                random.ints(length).toArray(),
                random.longs(length).toArray(),
                new double[][] {random.doubles(length).toArray(), null, {}},
                new Shape[][] {{new Circle(1), null}}
            };

            assertThat(Arrays.deepEquals(trip.as(arrays, Object[].class), arrays))
                    .isTrue();
        }
    }

    @Test
    void aLargeArrayIsNotCopiedAndTravelsOnce() throws Exception {
        double[] cells = new double[100_000];

        Parcel parcel = trip.encode(List.of(cells, cells));

        assertThat(parcel.arrays()).singleElement().isSameAs(cells);
        assertThat(parcel.body())
                .singleElement()
                .satisfies(body -> assertThat(body).hasSizeLessThan(100));
    }

    @Test
    void containersKeepTheirOrderAndMutability() throws Exception {
        TreeSet<String> folded = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        folded.addAll(List.of("a", "B"));
        PriorityQueue<Integer> queue = new PriorityQueue<>(Comparator.reverseOrder());
        queue.addAll(List.of(1, 3, 2));
        Map<Integer, Integer> inserted = new LinkedHashMap<>();
        List.of(3, 1, 2).forEach(key -> inserted.put(key, key));

        assertThat(trip.as(folded, Set.class).contains("A")).isTrue();
        assertThat(trip.as(queue, PriorityQueue.class).peek()).isEqualTo(3);
        assertThat(trip.as(inserted, Map.class).keySet().toArray()).containsExactly(3, 1, 2);
        assertThat(trip.as(inserted.values(), Collection.class).toArray()).containsExactly(3, 1, 2);
        assertThat(trip.as(new ArrayDeque<>(List.of(2, 1)), ArrayDeque.class).toArray())
                .containsExactly(2, 1);
        assertThatThrownBy(trip.as(List.of(1), List.class)::clear).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void plainClassesKeepAllFieldsButTransientOnes() throws Exception {
        Tally tally = new Tally();
        tally.title = "words";
        tally.put("a", 1L);

        Derived derived = (Derived) trip.as(new Derived(7, "d"), Base.class);
        Tally copy = trip.as(tally, Tally.class);

        assertThat(derived.id()).isEqualTo(7);
        assertThat(derived.name).isEqualTo("d");
        assertThat(derived.worker).isNull();
        assertThat(copy).isEqualTo(tally);
        assertThat(copy.title).isEqualTo("words");
    }

    @Test
    void genericRecordsArrive() throws Exception {
        var pair = new Pair<Object, String>(1, "b", new Object[] {2});

        assertThat(trip.as(pair, new ValueType<Pair<Integer, String>>() {}))
                .usingRecursiveComparison()
                .isEqualTo(pair);
    }

    @Test
    void aSingletonThatServesEveryTypeArgumentArrives() throws Exception {
        Comparator<String> natural = Comparator.naturalOrder();

        assertThat(trip.as(natural, new ValueType<Comparator<String>>() {})).isSameAs(natural);
    }

    @Test
    void cyclesAndSharingSurvive() throws Exception {
        Node a = new Node();
        Node b = new Node();
        a.name = "a";
        b.name = "b";
        a.next = b;
        a.friends.add(b);
        b.friends.add(a);

        Node copy = trip.as(a, Node.class);

        assertThat(copy.friends).singleElement().isSameAs(copy.next);
        assertThat(copy.next.friends.contains(copy)).isTrue();
        assertThat(copy.scratch).isEmpty();
    }

    @Test
    void aBodyOfManyPiecesArrives() throws Exception {
        List<Group> groups = IntStream.range(0, 20_000)
                .mapToObj(i -> new Group("é" + i, null))
                .toList();

        assertThat(trip.encode(groups).body()).hasSizeGreaterThan(2);
        assertThat(trip.as(groups, Object.class)).isEqualTo(groups);
    }

    record Link(Link next) {}

    @Test
    void aChainDeeperThanAThreadsStackArrives() throws Exception {
        assertThat(lengthOf(trip.as(chain(20_000), Link.class))).isEqualTo(20_000);
    }

    @Test
    @Tag("long")
    void aMillionLevelsAreTheLimit() throws Exception {
        assertThat(lengthOf(trip.as(chain(1_000_000), Link.class))).isEqualTo(1_000_000);
        assertThatThrownBy(() -> trip.encode(chain(1_000_001))).hasMessage("objects are nested more than 1000000 deep");
    }

    private static Link chain(int length) {
        Link link = null;
        for (int i = 0; i < length; i++) {
            link = new Link(link);
        }
        return link;
    }

    private static long lengthOf(Link first) {
        return Stream.iterate(first, link -> link != null, Link::next).count();
    }
}
