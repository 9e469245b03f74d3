package io.tandem.session;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A failure reaches every rank, hangs none, and gives all buffers back. */
@ParameterizedClass
@EnumSource(Links.class)
record JobFailureTest(Links links) {
    @Test
    void anAbortFailsEveryRequestPresentAndFuture() {
        try (OpenJob job = new OpenJob(links.builder(), 3)) {
            Communicator world = job.world(0);
            List<Request> pending = List.of(
                    world.irecv(Span.EMPTY, 1, 0),
                    world.irecv(Span.EMPTY, ANY_SOURCE, 0),
                    world.issend(Span.EMPTY, 1, 0),
                    world.start().barrier());

            assertFails(Reason.JOB_FAILED, () -> job.session(2).abort(7));
            assertThat(pending)
                    .allSatisfy(request ->
                            assertFails(Reason.JOB_FAILED, request::await).hasMessageContainingAll("rank 2", "code 7"));
            assertFails(Reason.JOB_FAILED, () -> world.send(Span.EMPTY, 0, 0));
            assertFails(Reason.JOB_FAILED, () -> job.world(1).probe(0, 5));
            assertFails(Reason.JOB_FAILED, () -> job.world(2).recv(Span.EMPTY, 0, 0));
        }
    }

    @Test
    void runLocalRethrowsWhatARankThrewAndReleasesTheOthers() {
        RuntimeException bug = new IllegalStateException("a bug in rank 1");
        AtomicReference<Throwable> seenByPeer = new AtomicReference<>();
        assertThatThrownBy(() ->
                        links.run(world -> seenByPeer.set(catchThrowable(() -> world.recv(Span.EMPTY, 1, 0))), _ -> {
                            throw bug;
                        }))
                .isSameAs(bug);
        assertThat(seenByPeer.get()).isInstanceOf(TandemException.class).hasMessageContaining("a bug in rank 1");
    }

    @ParameterizedTest
    @EnumSource(names = {"ARRAY", "NATIVE", "POOL"})
    void aBufferThatWasHalfReceivedIsLeftAloneAfterTheFailure(Memory.Kind kind) {
        byte[] ones = new byte[16 * Samples.LARGE];
        Arrays.fill(ones, (byte) 1);
        try (OpenJob job = new OpenJob(links.under(Policy.CALLER), 2);
                Memory target = kind.zeroed(job.session(1), ones.length)) {
            Request receive = job.world(1).irecv(target.span(), 0, 0);
            Request send = job.world(0).isend(Span.of(ones), 1, 0);
            Threads.until("the first byte has landed", () -> {
                job.session(0).progress();
                job.session(1).progress();
                return Samples.contentsOf(target.span().slice(0, 1))[0] == 1;
            });

            assertFails(Reason.JOB_FAILED, () -> job.session(1).abort(1));
            job.session(0).progress();
            assertFails(Reason.JOB_FAILED, receive::await);
            byte[] zeros = new byte[ones.length];
            Span.of(zeros).copyTo(target.span());
            job.finish(send);
            assertThat(Arrays.mismatch(target.contents(), zeros)).isEqualTo(-1);
        }
    }
}
