package io.tandem;

/** Makes plans of a communicator's collectives. */
public interface Planner extends Collectives<Plan<Request>> {
    /** Plans {@link Communicator#ialltoall}. */
    Plan<Exchange> ialltoall(Span send, Span receive);

    /** Plans {@link Communicator#ialltoallv}. */
    Plan<Exchange> ialltoallv(Blocks send, Blocks receive);
}
