package io.tandem.internal.dialect;

import io.tandem.ElementType;
import io.tandem.PointToPoint;
import io.tandem.Status;
import java.util.List;
import java.util.Optional;

/** Probes that also tell what a message holds, as MPJ Express's do. Every {@link PointToPoint} of a session has them. */
public interface TypedProbes {
    /** A status, and the basic types that the sender named, other than bytes. */
    record Envelope(Status status, List<ElementType> types) {}

    Envelope probeTyped(int source, int tag);

    Optional<Envelope> iprobeTyped(int source, int tag);
}
