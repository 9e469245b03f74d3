package io.tandem.internal.launch;

import io.tandem.TandemException;
import io.tandem.internal.codec.Packet;
import io.tandem.internal.dialect.MpjArguments;
import io.tandem.internal.job.Job;
import io.tandem.internal.job.Lifeline;
import io.tandem.internal.job.environment.Grace;
import io.tandem.internal.job.environment.Interfaces;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.news.JobFailure;
import io.tandem.internal.program.MainMethod;
import java.net.SocketException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** Binds a rank's JVM to its launcher from before {@code main} starts, whether or not the program opens a session. */
public final class Tie implements AutoCloseable {
    /** The name of a thread that the rank must keep for life, by which its sessions know it for one. */
    public static final String RANK_THREAD = Job.RANK_THREAD;

    private final Lifeline lifeline;

    private Tie(Lifeline lifeline) {
        this.lifeline = lifeline;
    }

    /**
     * Connects to the coordinator that the variables name.
     *
     * @param onJobEnd is given the cause, once, when the job has failed, even before this call, or the launcher is gone
     * @throws TandemException if the launcher cannot be reached, or refuses this rank
     */
    public static Tie open(Map<String, String> environment, Consumer<String> onJobEnd) {
        return new Tie(Job.tie(environment, onJobEnd));
    }

    /**
     * Reports what the program threw, and returns once that is sent.
     *
     * @param what follows the rank's name in the job's message, as "threw ..." does
     */
    public void fail(Throwable thrown, String what) {
        lifeline.reportFault(Kind.FAULT, what, 1, JobFailure.isFollowOn(thrown));
        lifeline.flush();
    }

    /** Sends a number to the launcher's {@link JobListener#told}. */
    public void tell(String topic, byte number) {
        lifeline.send(Packet.of(Kind.TELL).put(topic).put(new byte[] {number}));
        lifeline.flush();
    }

    /** Ends the lifeline thread, for which the JVM's exit would otherwise wait 300 ms. */
    @Override
    public void close() {
        lifeline.close();
    }

    /** Returns the time that this rank's shutdown hooks have. */
    public static Duration grace() {
        return Grace.of(System.getenv());
    }

    /** Returns the number of the signal that is ending this JVM, or 0. */
    public static int signal() {
        return Grace.signal();
    }

    /**
     * Checks the choice of network. Left to the session, a mistyped one would read as the program's own exception.
     *
     * @throws IllegalArgumentException if this host is not on it
     */
    public static void checkInterface() throws SocketException {
        String choice = new Variables(System.getenv()).get(Interfaces.VARIABLE);
        if (choice != null) {
            Interfaces.addressOn(choice);
        }
    }

    /**
     * Calls the program, with the arguments that its dialect expects.
     *
     * @throws IllegalArgumentException if there is nothing to call
     * @throws java.lang.reflect.InvocationTargetException if it throws
     */
    public static void callMain(String mainClass, String[] arguments) throws ReflectiveOperationException {
        MainMethod.of(mainClass, ClassLoader.getSystemClassLoader()).call(MpjArguments.underLauncher(arguments));
    }
}
