package io.tandem.collective;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.session.Links;
import io.tandem.session.OpenJob;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Disagreements that no message of the collective itself shows. */
class DisagreementTest {
    @ParameterizedTest
    @EnumSource(Links.class)
    void twoRootsAreFoundByTheNextCollective(Links links) {
        Queue<TandemException> failures = new ConcurrentLinkedQueue<>();
        links.run(2, world -> {
            for (Runnable call :
                    List.<Runnable>of(() -> world.broadcast(Span.of(new int[1]), world.rank()), world::barrier)) {
                try {
                    call.run();
                } catch (TandemException e) {
                    failures.add(e);
                }
            }
        });
        assertThat(failures)
                .isNotEmpty()
                .allSatisfy(failure -> assertThat(failure).hasMessageContainingAll("broadcast", "root"));
    }

    @ParameterizedTest
    @EnumSource(Links.class)
    void twoRootsAreFoundByCloseIfNothingFollows(Links links) {
        for (int attempt = 0; attempt < 10; attempt++) {
            assertFails(
                    Reason.MISMATCH,
                    () -> links.run(2, world -> {
                        try (Communicator copy = world.duplicate()) {
                            copy.broadcast(Span.of(new int[1]), world.rank());
                        }
                        // Or the slower rank would only find that the other has closed.
                        world.sendrecv(Span.EMPTY, 1 - world.rank(), 0, Span.EMPTY, 1 - world.rank(), 0);
                    }));
        }
    }

    @Test
    void aCallThatOneRankLeftOutIsFoundByClose() {
        try (OpenJob job = new OpenJob(Links.IN_PROCESS.builder(), 2)) {
            job.world(0).broadcast(Span.of(new int[1]), 0);
            job.session(1).close();
            assertFails(Reason.MISMATCH, job.session(0)::close).hasMessageContaining("1 more than that rank");
        }
    }

    @Test
    void ranksThatWaitForEachOtherAsRootsDoNotHang() {
        Links.IN_PROCESS.run(2, world -> {
            assertFails(Reason.MISMATCH, () -> world.broadcast(Span.of(new int[1]), 1 - world.rank()))
                    .hasMessageContaining("differ in their root");
            world.barrier();
        });
    }

    @Test
    void aRankDoesNotWaitForOneThatIsPastTheCall() {
        Span block = Span.of(new int[1]);
        Links.IN_PROCESS.run(
                world -> {
                    assertFails(
                                    Reason.MISMATCH,
                                    () -> world.neighborAlltoall(
                                            new int[0], Blocks.of(), new int[] {1}, Blocks.of(block)))
                            .hasMessageContaining("past that call");
                    world.send(Span.EMPTY, 1, 0);
                },
                world -> {
                    world.neighborAlltoall(new int[0], Blocks.of(), new int[0], Blocks.of());
                    world.recv(Span.EMPTY, 0, 0);
                });
    }
}
