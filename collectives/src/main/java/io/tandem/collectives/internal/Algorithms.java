package io.tandem.collectives.internal;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Picks the algorithm of each call. Immutable. */
public final class Algorithms {
    private static final Algorithm ACROSS_GROUPS = new AcrossGroups();

    private final Map<Kind, Algorithm> forced;

    private final boolean flat;

    private Algorithms(Map<Kind, Algorithm> forced, boolean flat) {
        this.forced = forced;
        this.flat = flat;
    }

    /**
     * Returns a choice of the algorithms named, wherever those can serve a call.
     *
     * @param forced such as {@code "allreduce=ring,broadcast=binomial"}; empty to force nothing. The word {@code flat}
     *     among them makes the defaults those of one host.
     * @throws IllegalArgumentException if it is malformed or a name is unknown
     */
    public static Algorithms choosing(String forced) {
        Map<Kind, Algorithm> choices = new EnumMap<>(Kind.class);
        boolean flat = false;
        for (String choice : forced.split(",", -1)) {
            boolean asksForFlat = normalize(choice).equals("flat");
            flat |= asksForFlat;
            if (choice.isBlank() || asksForFlat) {
                continue;
            }
            String[] sides = choice.split("=", -1);
            if (sides.length != 2) {
                throw refusal("'" + choice.strip()
                        + "' is not COLLECTIVE=ALGORITHM, as in allreduce=ring,broadcast=binomial");
            }
            Kind kind = kindNamed(sides[0]);
            Algorithm algorithm = algorithmNamed(kind, sides[1]);
            Algorithm earlier = choices.put(kind, algorithm);
            if (earlier != null && !earlier.equals(algorithm)) {
                throw refusal(normalize(kind.name()) + " is given both " + earlier.name() + " and " + algorithm.name());
            }
        }
        return new Algorithms(choices, flat);
    }

    /** Returns the same algorithm on every rank of a correct call. */
    public Algorithm pick(Call call) {
        if (call.boundary > 0) {
            return ACROSS_GROUPS;
        }
        Algorithm algorithm = forced.isEmpty() ? null : forced.get(call.kind);
        if (algorithm != null && algorithm.serves(call)) {
            return algorithm;
        }
        return flat || call.hosts.count() == 1 ? Selection.onOneHost(call) : HostSelection.defaultFor(call);
    }

    static List<Algorithm> choices(Kind kind) {
        return Stream.concat(Selection.choices(kind).stream(), HostSelection.choices(kind).stream())
                .toList();
    }

    private static Kind kindNamed(String name) {
        List<Kind> kinds = List.of(Kind.values());
        List<String> names = kinds.stream().map(kind -> normalize(kind.name())).toList();
        return kinds.get(indexOf(name, names, "collective"));
    }

    private static Algorithm algorithmNamed(Kind kind, String name) {
        List<Algorithm> algorithms = choices(kind);
        List<String> names = algorithms.stream().map(Algorithm::name).toList();
        return algorithms.get(indexOf(name, names, normalize(kind.name()) + " algorithm"));
    }

    private static int indexOf(String name, List<String> names, String what) {
        int index = names.indexOf(normalize(name));
        if (index < 0) {
            throw refusal(
                    "there is no " + what + " '" + name.strip() + "'; the choices are " + String.join(", ", names));
        }
        return index;
    }

    private static String normalize(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static IllegalArgumentException refusal(String cause) {
        return new IllegalArgumentException("TANDEM_ALGORITHMS: " + cause);
    }
}
