package io.tandem.session;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Span;
import io.tandem.Window;
import org.junit.jupiter.api.Test;

/** Closing reports what a program left unfinished. */
class LeftoversTest {
    @OverEveryLink
    void aTidyJobPrintsNothing(Links links) throws Exception {
        assertThat(Stderr.during(() -> links.run(2, world -> {
                    try (Memory data = Memory.Kind.POOL.zeroed(world.session(), Samples.LARGE);
                            Window window = world.allocateWindow(ElementType.INT, 1)) {
                        world.irecv(Span.EMPTY, ANY_SOURCE, 9).cancel();
                        world.sendrecvInPlace(data.span(), 1 - world.rank(), 0, 1 - world.rank(), 0);
                        window.fence();
                    }
                })))
                .isEmpty();
    }

    @Test
    void pendingRequestsAreNamedAndPastAFewCounted() throws Exception {
        String report = Stderr.during(() -> Links.IN_PROCESS.run(world -> {
            for (int tag = 0; tag < 1000; tag++) {
                world.irecv(Span.EMPTY, ANY_SOURCE, tag);
            }
        }));
        assertThat(report)
                .hasLineCount(1)
                .contains("rank 0", "requests still pending", "irecv from any rank with tag 0 on world", "995 more");
    }

    @OverEveryLink
    void messagesNeverReceivedAreNamed(Links links) throws Exception {
        String report = Stderr.during(() -> links.run(
                world -> {
                    world.send(Samples.of(1, 2), 1, 7);
                    world.isend(Span.of(new byte[Samples.LARGE]), 1, 8);
                },
                world -> world.probe(0, 8)));
        assertThat(report)
                .hasLineCount(1)
                .contains(
                        "rank 1",
                        "never received",
                        "16 bytes from rank 0 with tag 7 on world",
                        Samples.LARGE + " bytes from rank 0 with tag 8");
    }

    @OverEveryLink
    void aMessageThatStillLiesInItsLinkIsNamed(Links links) throws Exception {
        assertThat(Stderr.during(() -> {
                    try (OpenJob job = new OpenJob(links.under(Policy.CALLER), 2)) {
                        job.world(0).send(Samples.of(1), 1, 7);
                    }
                }))
                .contains("8 bytes from rank 0 with tag 7");
    }

    @Test
    void aMessageThatWasClaimedButNeverReceivedIsNamed() throws Exception {
        assertThat(Stderr.during(() -> Links.IN_PROCESS.run(world -> {
                    world.send(Samples.of(1), 0, 7);
                    world.mprobe(0, 7);
                })))
                .contains("8 bytes from rank 0 with tag 7");
    }

    @Test
    void aMessageLeftOnACommunicatorThatWasClosedIsNamed() throws Exception {
        assertThat(Stderr.during(() -> Links.IN_PROCESS.run(world -> {
                    try (Communicator copy = world.duplicate()) {
                        copy.send(Samples.of(1), 0, 7);
                        copy.probe(0, 7);
                    }
                })))
                .contains("8 bytes from rank 0 with tag 7");
    }
}
