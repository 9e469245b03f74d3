package io.tandem.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunAsRanksTest {
    @TempDir
    Path folder;

    /** Keeps its rank in a static field, and works in a thread that outlives main. */
    static final class Sum {
        static int rank = -1;

        static void main(String[] arguments) {
            if (Tandem.runAsRanks(3, arguments)) {
                return;
            }
            Thread main = Thread.currentThread();
            Session session = Tandem.open();
            rank = session.rank();
            new Thread(() -> finish(main, session, Path.of(arguments[0]))).start();
        }

        private static void finish(Thread main, Session session, Path folder) {
            try (session) {
                main.join();
                session.world().barrier();
                int[] sum = {rank};
                session.world().allreduce(Span.of(sum), Reduction.SUM);
                Files.writeString(folder.resolve("rank" + rank), sum[0] + " of " + session.size());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static final class Throws {
        void main(String[] arguments) throws InterruptedException {
            try (Session session = Tandem.open()) {
                Runnable boom = () -> {
                    throw new IllegalStateException("boom");
                };
                if (session.rank() == 2) {
                    if (arguments[0].equals("main")) {
                        boom.run();
                    }
                    Thread.ofPlatform().start(boom).join();
                }
                session.world().recv(Span.of(new int[1]), (session.rank() + 1) % session.size(), 0);
            }
        }
    }

    @Test
    void eachRankHasItsOwnStaticFieldsAndLastsUntilItsThreadsEnd() {
        Sum.main(new String[] {folder.toString()});

        for (int rank = 0; rank < 3; rank++) {
            assertThat(folder.resolve("rank" + rank)).hasContent("3 of 3");
        }
        assertThat(Sum.rank).isEqualTo(-1);
    }

    @Test
    void aProgramThatIsStartedAsRanksKeepsTheirNumber() {
        Tandem.main("-n", "2", Sum.class.getName(), folder.toString());

        assertThat(folder.resolve("rank1")).hasContent("1 of 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"main", "worker"})
    void anExceptionInAnyThreadEndsTheJobAndNamesItsRank(String thread) {
        assertThatThrownBy(() -> Tandem.main("-n", "3", Throws.class.getName(), thread))
                .isInstanceOf(TandemException.class)
                .hasMessageStartingWith("rank 2 threw")
                .hasRootCauseMessage("boom");
    }

    @Test
    void badArgumentsAreNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tandem.main("-n", "four", "Ring"))
                .withMessageContaining("-n RANKS CLASS");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tandem.main("-n", "2", "Absent"))
                .withMessageContaining("cannot find the class Absent");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tandem.main("-n", "0", Sum.class.getName()))
                .withMessageContaining("ranks, not 0");
    }
}
