package io.tandem.collective;

import io.tandem.Communicator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EveryCollectiveTest {
    /** Past every link's limit for eager messages. */
    private static final int LONG_COUNT = 9_001;

    private static final List<Form> FORMS = List.of(Form.values());
    private static final List<Storage> STORAGES = List.of(Storage.values());

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#all")
    void worksInEveryFormOverEveryLinkUnderEveryPolicy(Setup setup) {
        setup.run(3, world -> {
            Random random = new Random(setup.toString().hashCode() + world.rank());
            for (Form form : FORMS) {
                for (int count : new int[] {0, 5}) {
                    for (boolean inPlace : new boolean[] {false, true}) {
                        Cases cases = Cases.of(world, count, 1, inPlace, form == Form.START);
                        cases.all().forEach(one -> one.check(world, form, pick(STORAGES, random), cases));
                    }
                }
            }
            checkMixed(world, LONG_COUNT, random, _ -> true);
        });
    }

    @Test
    void worksInEveryKindOfMemory() {
        Setup.PLAIN.run(4, world -> {
            for (Storage storage : STORAGES) {
                for (int count : new int[] {3, LONG_COUNT}) {
                    for (boolean inPlace : new boolean[] {false, true}) {
                        Cases cases = Cases.of(world, count, 2, inPlace, inPlace);
                        cases.all().forEach(one -> one.check(world, Form.RUN, storage, cases));
                    }
                }
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 11})
    void worksOnAnyNumberOfRanksInAnyMixOfForms(int ranks) {
        Setup.PLAIN.run(ranks, world -> {
            Random random = new Random(world.rank());
            for (int count : new int[] {0, 1, 300}) {
                checkMixed(world, count, random, _ -> true);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "barrier=star,broadcast=binomial,gather=direct,scatter=direct,allgather=direct,allgatherv=direct,"
                        + "alltoall=direct,reduce=binomial,allreduce=star,reduce-scatter=pairwise",
                "barrier=dissemination,broadcast=pipelined,gather=binomial,scatter=binomial,allgather=bruck,"
                        + "allgatherv=ring,alltoall=bruck,reduce=rabenseifner,allreduce=recursive-doubling,"
                        + "reduce-scatter=recursive-doubling",
                "allgather=ring,alltoall=pairwise,allreduce=rabenseifner",
                "allreduce=ring"
            })
    void worksWithEveryAlgorithmForced(String algorithms) {
        Predicate<Case> forced = one -> ("," + algorithms).contains("," + one.collective() + "=");
        Setup.PLAIN.builder().algorithms(algorithms).runLocal(5, session -> {
            Random random = new Random(session.rank());
            for (int count : new int[] {0, 3, LONG_COUNT}) {
                checkMixed(session.world(), count, random, forced);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void aBroadcastOfManySegmentsArrivesWhole(Setup setup) {
        setup.run(5, world -> {
            long[] data = Cases.values(3, 0, 400_001);
            long[] before = world.rank() == 3 ? data : new long[data.length];
            new Case("broadcast", new long[0], before, data, (on, _, receive) -> on.broadcast(receive, 3))
                    .check(world, Form.PLAN, STORAGES.get(world.rank()), setup);
        });
    }

    /** Each rank picks its own form and memory for each call. */
    static void checkMixed(Communicator communicator, int count, Random random, Predicate<Case> wanted) {
        for (int variant = 0; variant < 4; variant++) {
            Cases cases =
                    Cases.of(communicator, count, variant * 3 % communicator.size(), variant < 2, variant % 2 == 0);
            cases.all().stream()
                    .filter(wanted)
                    .forEach(one -> one.check(communicator, pick(FORMS, random), pick(STORAGES, random), cases));
        }
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
