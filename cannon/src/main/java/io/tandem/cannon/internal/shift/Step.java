package io.tandem.cannon.internal.shift;

import io.tandem.Request;
import io.tandem.TandemException;
import io.tandem.cannon.internal.kernel.Kernel;
import io.tandem.cannon.internal.kernel.Product;
import java.util.List;

/** One step of Cannon's algorithm: a multiply and the shifts that it hides. */
public final class Step {
    private Step() {}

    /**
     * Multiplies on the kernel's workers while this thread waits for the shifts. A waiting caller moves data under the
     * {@code caller} policy too, so the two overlap under every policy.
     */
    public static void overlap(Kernel kernel, Product product, List<Request> shifts) {
        kernel.multiplyDuring(product, () -> finish(shifts));
    }

    /** Waits for the requests even if interrupted, as a collective does: they own their slots until they are done. */
    public static void finish(List<Request> requests) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    Request.awaitAll(requests);
                    return;
                } catch (TandemException e) {
                    if (e.reason() != TandemException.Reason.INTERRUPTED) {
                        throw e;
                    }
                    interrupted |= Thread.interrupted();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
