package io.tandem.launcher.internal.placement;

import static io.tandem.launcher.internal.placement.Mapping.NODE;
import static io.tandem.launcher.internal.placement.Mapping.SLOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PlacementTest {
    private static final ThisHost HERE = new ThisHost(List.of("login"), Set.of(), false);
    private static final Hosts UNCOUNTED =
            new Hosts(List.of(HostEntry.uncounted("a"), HostEntry.uncounted("b"), HostEntry.uncounted("c")), false);

    private static String place(Hosts hosts, int ranks, Mapping mapping, boolean oversubscribe) {
        return show(new Placement(hosts, OptionalInt.of(ranks), mapping, oversubscribe, 1).place(_ -> 4));
    }

    private static String show(Map<HostEntry, List<Integer>> ranks) {
        return ranks.entrySet().stream()
                .map(host -> host.getKey().name() + host.getValue())
                .collect(Collectors.joining(" "));
    }

    @Test
    void bySlotFillsAHostAndByNodeGoesRound() {
        Hosts hosts = Hosts.ofList("a:3,drained:0,b,c:2", HERE);
        assertThat(place(hosts, 4, SLOT, false)).isEqualTo("a[0, 1, 2] b[3]");
        assertThat(place(hosts, 6, NODE, false)).isEqualTo("a[0, 3, 5] b[1] c[2, 4]");
    }

    @Test
    void withoutACountEverySlotIsFilledAndASlotHasItsCores() {
        assertThat(show(new Placement(UNCOUNTED, OptionalInt.empty(), SLOT, false, 2).place(_ -> 5)))
                .isEqualTo("a[0, 1] b[2, 3] c[4, 5]");
    }

    @Test
    void ranksBeyondTheSlotsNeedLeaveAndAreThenSpreadEvenly() {
        Hosts hosts = Hosts.ofList("a:2,b", HERE);
        assertThatThrownBy(() -> place(hosts, 5, SLOT, false))
                .hasMessageContainingAll("5 ranks", "3 slots", "--oversubscribe");
        assertThat(place(hosts, 5, SLOT, true)).isEqualTo("a[0, 1, 2] b[3, 4]");
    }

    @Test
    void maxSlotsHoldsEvenWhenOversubscribing() {
        Hosts hosts = new Hosts(
                List.of(new HostEntry("a", OptionalInt.of(1), 1), new HostEntry("b", OptionalInt.of(1), 3)), false);
        assertThat(place(hosts, 4, SLOT, true)).isEqualTo("a[0] b[1, 2, 3]");
        assertThatThrownBy(() -> place(hosts, 5, SLOT, true)).hasMessageContaining("max_slots add up to 4");
    }

    @Test
    void oneHostTakesAnyCountUnlessItsSlotsAreStated() {
        assertThat(place(Hosts.ofEnvironment(Map.of(), HERE), 5, SLOT, false)).isEqualTo("localhost[0, 1, 2, 3, 4]");
        assertThat(place(Hosts.ofList("a", HERE), 2, SLOT, false)).isEqualTo("a[0, 1]");
        assertThatThrownBy(() -> place(Hosts.ofList("a:1", HERE), 2, SLOT, false))
                .hasMessageContaining("1 slots");
    }

    @Test
    void hostsThatGetNoRankAreNotWaitedFor() {
        Placement placement = new Placement(UNCOUNTED, OptionalInt.of(2), SLOT, false, 1);
        List<String> asked = new ArrayList<>();
        placement.place(host -> {
            asked.add(host.name());
            return 4;
        });
        assertThat(placement.candidates()).extracting(HostEntry::name).containsExactly("a", "b");
        assertThat(asked).containsOnly("a");
    }
}
