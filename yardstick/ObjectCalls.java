import io.tandem.*;
import io.tandem.values.*;
import java.util.*;

/** The twin of object_calls.py. The argument is a case of compare-objects, and rank 0 prints its microseconds. */
public class ObjectCalls {
    record Particle(long id, String name, double x, double y, double z, boolean alive) {}

    record Field(String name, double[] cells) {}

    static Communicator world;
    static Values values;

    public static void main(String[] args) {
        try (Session session = Tandem.open()) {
            world = session.world();
            values = Values.of(world);
            String[] words = args[0].split(":");
            double micros = switch (words[1]) {
                case "record" -> time(words[0], particle(1), new ValueType<Particle>() {});
                case "list" -> time(words[0], list(), new ValueType<List<Particle>>() {});
                case "numbers" -> time(words[0], numbers(), new ValueType<List<Double>>() {});
                case "map" -> time(words[0], map(), new ValueType<Map<String, Long>>() {});
                default -> timeArray(words[0], Integer.parseInt(words[1]) / Double.BYTES);
            };
            if (world.rank() == 0) System.out.println(micros);
        }
    }

    static Particle particle(int i) {
        return new Particle(i, "particle-" + i, i * 0.5, i * 0.25, i * 0.125, i % 2 == 0);
    }

    static List<Particle> list() {
        List<Particle> list = new ArrayList<>();
        for (int i = 0; i < 1000; i++) list.add(particle(i));
        return list;
    }

    static List<Double> numbers() {
        List<Double> list = new ArrayList<>();
        for (int i = 0; i < 1000; i++) list.add(i * 0.5);
        return list;
    }

    static Map<String, Long> map() {
        Map<String, Long> map = new HashMap<>();
        for (int i = 0; i < 1000; i++) map.put("word-" + i, 7L * i);
        return map;
    }

    static Object got;

    static <T> double time(String call, T value, ValueType<T> type) {
        int rank = world.rank(), peer = 1 - rank;
        int[] root = {0};
        double micros = switch (call) {
            case "send" -> pingPong(() -> values.send(value, peer, 0), () -> got = values.recv(type, peer, 0));
            case "isend" ->
                repeat(() -> {
                    Incoming<T> incoming = values.irecv(type, peer, 0);
                    Request sent = values.isend(value, peer, 0);
                    got = incoming.await();
                    sent.await();
                });
            case "broadcast" -> repeat(() -> got = values.broadcast(value, type, root[0] ^= 1));
            case "allgather" -> repeat(() -> got = values.allgather(value, type).get(peer));
            default -> throw new IllegalArgumentException("no call is named " + call);
        };
        if (!value.equals(got)) throw new AssertionError("a wrong value arrived");
        return micros;
    }

    /** The way is object-new, object-reused, span-new or span-reused. */
    static double timeArray(String way, int length) {
        int peer = 1 - world.rank();
        double[] cells = new Random(1).doubles(length).toArray();
        double[][] into = {new double[length]};
        boolean reuse = way.endsWith("reused");
        Field field = new Field("heat", cells);
        double micros = way.startsWith("object")
                ? pingPong(() -> values.send(field, peer, 0), () -> {
                    if (reuse) values.recycle(into[0]);
                    into[0] = values.recv(Field.class, peer, 0).cells();
                })
                : pingPong(() -> world.send(Span.of(cells), peer, 0), () -> {
                    if (!reuse) into[0] = new double[length];
                    world.recv(Span.of(into[0]), peer, 0);
                });
        if (!Arrays.equals(cells, into[0])) throw new AssertionError("a wrong array arrived");
        return micros;
    }

    static double pingPong(Runnable send, Runnable receive) {
        Runnable first = world.rank() == 0 ? send : receive, second = world.rank() == 0 ? receive : send;
        return repeat(() -> {
                    first.run();
                    second.run();
                })
                / 2;
    }

    static double repeat(Runnable step) {
        run(step, Double.parseDouble(System.getenv().getOrDefault("WARM_UP", "4")));
        return run(step, 0.5);
    }

    /** Returns microseconds a step. Rank 0 says after each batch whether the time is up. */
    static double run(Runnable step, double seconds) {
        long start = System.nanoTime(), steps = 0;
        for (long[] batch = {1}; batch[0] > 0; world.broadcast(Span.of(batch), 0)) {
            for (long i = 0; i < batch[0]; i++) step.run();
            steps += batch[0];
            batch[0] = System.nanoTime() - start < seconds * 1e9 ? 1 + steps / 8 : 0;
        }
        return (System.nanoTime() - start) / 1e3 / steps;
    }
}
