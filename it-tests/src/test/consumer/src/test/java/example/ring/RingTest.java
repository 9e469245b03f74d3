package example.ring;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Tandem;
import org.junit.jupiter.api.Test;

class RingTest {
    @Test
    void eachRankHearsFromItsLeft() {
        Tandem.runLocal(4, session -> {
            int left = (session.rank() + 3) % 4;
            int right = (session.rank() + 1) % 4;
            int[] heard = {-1};
            Request.awaitAll(
                    session.world().irecv(Span.of(heard), left, 0),
                    session.world().isend(Span.of(new int[] {session.rank()}), right, 0));
            assertEquals(left, heard[0]);
        });
    }
}
