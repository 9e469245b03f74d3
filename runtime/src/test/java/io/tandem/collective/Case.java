package io.tandem.collective;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Collectives;
import io.tandem.Communicator;
import io.tandem.PoolBuffer;
import io.tandem.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One rank's part in a collective call.
 *
 * @param receive what the receive buffer holds before the call
 * @param expected what it must start with afterwards
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Case(String collective, long[] send, long[] receive, long[] expected, Call call) {
    interface Call {
        Object make(Collectives<?> on, Span send, Span receive);
    }

    /** Runs the call on zeros and then on its data, so that anything left over from a first run shows. */
    void check(Communicator communicator, Form form, Storage storage, Object context) {
        List<PoolBuffer> lent = new ArrayList<>();
        Span sendSpan = storage.allocate(communicator.session(), send.length, lent);
        Span receiveSpan = storage.allocate(communicator.session(), receive.length, lent);
        Runnable run = form.prepare(communicator, on -> call.make(on, sendSpan, receiveSpan));
        run.run();
        Span.of(send).copyTo(sendSpan);
        Span.of(receive).copyTo(receiveSpan);
        run.run();

        String what = collective + " " + form + " " + storage + " on rank " + communicator.rank() + ", " + context;
        assertThat(firstDifference(receiveSpan, expected))
                .as("the first wrong element of %s", what)
                .isEqualTo(-1);
        assertThat(firstDifference(sendSpan, send))
                .as("the first spoiled input of %s", what)
                .isEqualTo(-1);
        lent.forEach(PoolBuffer::close);
    }

    private static int firstDifference(Span span, long[] expected) {
        long[] actual = new long[expected.length];
        span.slice(0, expected.length).copyTo(Span.of(actual));
        return Arrays.mismatch(actual, expected);
    }
}
