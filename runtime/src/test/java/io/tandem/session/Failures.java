package io.tandem.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts how communication fails. */
public final class Failures {
    private Failures() {}

    public static AbstractThrowableAssert<?, ? extends Throwable> assertFails(Reason reason, ThrowingCallable call) {
        return assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        TandemException.class,
                        thrown -> assertThat(thrown.reason())
                                .as(thrown.getMessage())
                                .isEqualTo(reason));
    }
}
