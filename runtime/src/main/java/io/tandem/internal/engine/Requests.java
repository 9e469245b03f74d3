package io.tandem.internal.engine;

import io.tandem.Request;
import io.tandem.internal.drive.Condition;
import io.tandem.internal.drive.Driver;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Waits for several requests of one session. */
public final class Requests {
    private Requests() {}

    public static void awaitAll(Request[] requests, @Nullable Duration timeout) {
        requireOneSession(requests);
        long timeoutNs = timeout == null ? Driver.FOREVER : nanosOf(timeout);
        long startNs = timeout == null ? 0 : System.nanoTime();
        for (Request request : requests) {
            Operation operation = (Operation) request;
            long leftNs = timeoutNs == Driver.FOREVER ? timeoutNs : timeoutNs - (System.nanoTime() - startNs);
            Driver.Outcome outcome = operation.tryAwait(leftNs);
            if (outcome != Driver.Outcome.READY) {
                throw operation.exceptionFor(outcome, timeoutNs);
            }
        }
        throwFirstFailure(requests);
    }

    public static int awaitAny(Request[] requests, @Nullable Duration timeout) {
        requireOneSession(requests);
        int done = firstDone(requests);
        if (done >= 0 || requests.length == 0) {
            return done;
        }
        // While another request can still finish, the program may yet send itself what a wildcard waits for.
        if (allWaitForAnySource(requests)) {
            for (Request request : requests) {
                ((Operation) request).aboutToWait();
            }
        }
        setWaiter(requests, Thread.currentThread());
        try {
            // A wildcard that a death has woken may be waiting again by now.
            while ((done = firstDone(requests)) < 0) {
                ((Operation) requests[0])
                        .awaitGoal(new AnyOf(requests), timeout == null ? Driver.FOREVER : nanosOf(timeout));
            }
        } finally {
            setWaiter(requests, null);
        }
        return done;
    }

    public static boolean testAll(Request[] requests) {
        progress(requests);
        for (Request request : requests) {
            if (!((Operation) request).isReady()) {
                return false;
            }
        }
        throwFirstFailure(requests);
        return true;
    }

    public static void progress(Request[] requests) {
        requireOneSession(requests);
        if (requests.length > 0) {
            ((Operation) requests[0]).progress();
        }
    }

    public static int firstDone(Request[] requests) {
        for (int i = 0; i < requests.length; i++) {
            if (((Operation) requests[i]).isReady()) {
                return i;
            }
        }
        return -1;
    }

    public static int[] allDone(Request[] requests) {
        return IntStream.range(0, requests.length)
                .filter(i -> ((Operation) requests[i]).isReady())
                .toArray();
    }

    /** Converts a timeout; one too long to count in nanoseconds never passes. */
    public static long nanosOf(Duration timeout) {
        return Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
    }

    private static boolean allWaitForAnySource(Request[] requests) {
        for (Request request : requests) {
            if (!((Operation) request).waitsForAnySource()) {
                return false;
            }
        }
        return true;
    }

    private static void setWaiter(Request[] requests, @Nullable Thread waiter) {
        for (Request request : requests) {
            ((Operation) request).setWaiter(waiter);
        }
    }

    private static void throwFirstFailure(Request[] requests) {
        for (Request request : requests) {
            ((Operation) request).throwIfFailed();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Engines have no other equality.
    private static void requireOneSession(Request[] requests) {
        for (int i = 0; i < requests.length; i++) {
            if (!(requests[i] instanceof Operation operation)) {
                throw new IllegalArgumentException(
                        "request " + i + " is " + Objects.toString(requests[i]) + ", which Tandem did not make");
            }
            if (operation.engine != ((Operation) requests[0]).engine) {
                throw new IllegalArgumentException("requests 0 and " + i + " belong to different sessions");
            }
        }
    }

    private static final class AnyOf implements Condition {
        private final Request[] requests;

        AnyOf(Request[] requests) {
            this.requests = requests;
        }

        @Override
        public boolean isReady() {
            return firstDone(requests) >= 0;
        }

        @Override
        public void watch(Runnable signal) {
            for (Request request : requests) {
                ((Operation) request).watch(signal);
            }
        }

        @Override
        public void unwatch(Runnable signal) {
            for (Request request : requests) {
                ((Operation) request).unwatch(signal);
            }
        }
    }
}
