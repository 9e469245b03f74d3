package io.tandem;

import java.util.List;
import java.util.Optional;

/** One rank's membership of a job. Every method is safe from any thread, and sessions can coexist in one JVM. */
public interface Session extends AutoCloseable {
    /** Returns the communicator of all the job's ranks. */
    Communicator world();

    /** Returns the communicator of this rank alone. */
    Communicator self();

    /** Returns this rank's number in {@link #world()}. */
    int rank();

    /** Returns the number of ranks in the job. */
    int size();

    /** Returns the name of the host that this rank runs on. */
    String host();

    /** Returns the ranks that have {@linkplain Communicator#spawn spawned} this job, if any have. */
    Optional<Intercommunicator> parent();

    /** Links this rank to all the others of its job, and returns when that is done. Only a large job lacks any. */
    void connectAll();

    /** Starts to listen for other jobs that know this one's secret. */
    Port openPort();

    /** Gives a port a name by which jobs with the same secret can {@link #lookUp} it, until this job ends. Replaces any port that had it. */
    void publish(String service, String portName);

    /** Returns the name of the port that has been published for a service. */
    Optional<String> lookUp(String service);

    /** Withdraws a published name, and returns whether there was one. */
    boolean unpublish(String service);

    /** Returns the pool that lends registered buffers. */
    BufferPool pool();

    /** Returns the policy that decides who moves this rank's data. */
    ProgressPolicy progressPolicy();

    /**
     * Moves whatever data can move now, if the policy lets callers do so. Never blocks.
     *
     * @return whether anything happened
     */
    boolean progress();

    /** Returns the threads that have moved data since {@code open} returned and before {@code close} began. */
    List<ThreadTraffic> traffic();

    /**
     * Says what every rank is doing and whom it waits for, and names a deadlock. The other ranks make no call for this. It
     * takes at least 200 ms, since it looks twice, and some seconds if a rank does not answer. The text is for people.
     */
    String hangReport();

    /**
     * Names what carries this rank's messages to a rank of the world: {@code shared memory}, {@code TCP} or {@code UCX}. Before
     * the two are connected it is {@code none yet}, and once that rank has ended it is {@code none any more}.
     */
    String linkTo(int rank);

    /**
     * Ends the whole job. Under the launcher this does not return and the job exits with {@code exitCode}. Elsewhere
     * every rank's requests fail, and this throws.
     *
     * @throws TandemException with reason {@code JOB_FAILED}
     */
    void abort(int exitCode);

    /**
     * Leaves the job. Sends already accepted are delivered, which may mean waiting until their receivers take them or
     * close. This rank's other requests fail, and so does whatever peers still await from it. It does not wait for the
     * other ranks to close. Afterwards Tandem touches none of this session's buffers. Closing twice does nothing.
     */
    @Override
    void close();
}
