package io.tandem.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Orders two threads without calling Tandem. It gives up, so that a rank which fails before giving it hangs nobody. */
public final class Cue {
    private final CountDownLatch given = new CountDownLatch(1);

    public void give() {
        given.countDown();
    }

    public boolean isGiven() {
        return given.getCount() == 0;
    }

    public void await() throws InterruptedException {
        assertThat(given.await(Threads.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("the cue came")
                .isTrue();
    }
}
