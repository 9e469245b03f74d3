package io.tandem.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Span;
import io.tandem.Tandem;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskFarmTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void theCountIsRightWhenWorkersDieWithTheirTasks(int dying) {
        long[] primes = new long[1];

        assertThatThrownBy(() -> Tandem.builder().survive(true).runLocal(4, session -> {
                    if (session.rank() == 0) {
                        primes[0] = TaskFarm.lead(session.world(), 10);
                    } else if (session.rank() <= dying) {
                        session.world().recv(Span.of(new int[1]), 0, 0);
                        throw new ArithmeticException("as planned");
                    } else {
                        while (TaskFarm.work(session.world())) {}
                    }
                }))
                .hasMessage("as planned");

        assertThat(primes[0]).isEqualTo(78_498);
    }
}
