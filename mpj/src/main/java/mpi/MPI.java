package mpi;

import io.tandem.Reduction;
import io.tandem.internal.dialect.MpjArguments;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Starts and ends a rank, and holds the predefined communicators, datatypes, operations and constants. */
public class MPI {
    public static final int UNDEFINED = -1;
    public static final int ANY_SOURCE = -2;
    public static final int ANY_TAG = -2;

    /** As a source or destination: nobody. So is the -1 that {@link Cartcomm#Shift} gives off an edge. */
    public static final int PROC_NULL = -3;

    // What the comparisons of groups and communicators give.
    public static final int IDENT = 0;
    public static final int SIMILAR = 1;
    public static final int UNEQUAL = 2;
    public static final int CONGRUENT = 3;

    // What Topo_test gives.
    public static final int GRAPH = 1;
    public static final int CART = 2;

    public static final int THREAD_SINGLE = 1;
    public static final int THREAD_FUNNELED = 2;
    public static final int THREAD_SERIALIZED = 3;
    public static final int THREAD_MULTIPLE = 4;

    // The keys of Attr_get.
    public static final int TAG_UB = 0;
    public static final int HOST = 1;
    public static final int IO = 2;
    public static final int WTIME_IS_GLOBAL = 3;

    // Tandem keeps no headers in a program's buffers.
    public static final int BSEND_OVERHEAD = 0;
    public static final int SEND_OVERHEAD = 0;
    public static final int RECV_OVERHEAD = 0;

    public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** MPJ Express's switch for its log, which Tandem does not have. */
    public static final boolean DEBUG = false;

    /** MPJ Express's switch for its older collectives. It has no effect. */
    public static boolean isOldSelected;

    public static final Datatype BYTE = new Datatype(Base.BYTE);
    public static final Datatype CHAR = new Datatype(Base.CHAR);
    public static final Datatype SHORT = new Datatype(Base.SHORT);
    public static final Datatype BOOLEAN = new Datatype(Base.BOOLEAN);
    public static final Datatype INT = new Datatype(Base.INT);
    public static final Datatype LONG = new Datatype(Base.LONG);
    public static final Datatype FLOAT = new Datatype(Base.FLOAT);
    public static final Datatype DOUBLE = new Datatype(Base.DOUBLE);

    /** Any {@code Serializable} or null, in an array of references. The rows of a matrix are not serialised. */
    public static final Datatype OBJECT = new Datatype(Base.OBJECT);

    /** The result of {@code Pack}, in a {@code byte[]} or an {@link mpjbuf.Buffer}. */
    public static final Datatype PACKED = new Datatype(Base.BYTE);

    /** No data. */
    public static final Datatype NULL = new Datatype(Bounds.NONE);

    /** Marks the lower bound of a {@link Datatype#Struct}. */
    public static final Datatype LB = new Datatype(Bounds.LOWER_MARK);

    /** Marks the upper bound of a {@link Datatype#Struct}. */
    public static final Datatype UB = new Datatype(Bounds.UPPER_MARK);

    // A value and its location, for MINLOC and MAXLOC.
    public static final Datatype SHORT2 = SHORT.repeat(2);
    public static final Datatype INT2 = INT.repeat(2);
    public static final Datatype LONG2 = LONG.repeat(2);
    public static final Datatype FLOAT2 = FLOAT.repeat(2);
    public static final Datatype DOUBLE2 = DOUBLE.repeat(2);

    public static final Op MAX = new Op(Reduction.MAX);
    public static final Op MIN = new Op(Reduction.MIN);
    public static final Op SUM = new Op(Reduction.SUM);
    public static final Op PROD = new Op(Reduction.PRODUCT);
    public static final Op LAND = new Op(Reduction.LOGICAL_AND);
    public static final Op LOR = new Op(Reduction.LOGICAL_OR);
    public static final Op LXOR = new Op(Reduction.LOGICAL_XOR);
    public static final Op BAND = new Op(Reduction.BITWISE_AND);
    public static final Op BOR = new Op(Reduction.BITWISE_OR);
    public static final Op BXOR = new Op(Reduction.BITWISE_XOR);
    public static final Op MINLOC = new Op(Reduction.MIN_LOCATION);
    public static final Op MAXLOC = new Op(Reduction.MAX_LOCATION);

    public static final Errhandler ERRORS_ARE_FATAL = new Errhandler();
    public static final Errhandler ERRORS_RETURN = new Errhandler();

    public static final Group GROUP_EMPTY = new Group(io.tandem.Group.of());
    public static final Group GROUP_NULL = new Group(null);
    public static final Intracomm COMM_WORLD = new Intracomm();
    public static final Comm COMM_SELF = new Intracomm();
    public static final Comm COMM_NULL = new Comm();
    public static final Request REQUEST_NULL = new Request(null);

    /** What a wait for a request that is not active gives. */
    public static final Status EMPTY_STATUS = Status.empty();

    private static final long START_MS = System.currentTimeMillis();
    private static final long START_NS = System.nanoTime();

    public MPI() {}

    /**
     * Joins the job, or makes a job of one rank if there is none.
     *
     * @param args those of {@code main}
     * @return the program's own arguments, without the three that the launcher has put before them
     */
    public static String[] Init(String @Nullable [] args) {
        Calls.run("Init", Job::start);
        return args == null ? new String[0] : MpjArguments.own(args);
    }

    /** As {@link #Init}. Every call is safe from any thread, whatever level is asked for. */
    public static String[] initThread(int required, int provided, String @Nullable [] args) {
        return Init(args);
    }

    /** Returns {@link #THREAD_MULTIPLE}. */
    public static int queryThread() {
        return THREAD_MULTIPLE;
    }

    /** Returns whether this is the thread that called {@link #Init}. */
    public static boolean isMainThread() {
        return Job.isOnMainThread();
    }

    /** Waits for all ranks to call this, and leaves the job. Communicators still tell their ranks and sizes. */
    public static void Finalize() {
        Calls.run("Finalize", Job::finish);
    }

    /** Returns whether {@link #Init} has run and {@link #Finalize} has not. */
    public static boolean Initialized() {
        return Job.isRunning();
    }

    /** Returns the name of this rank's host. */
    public static String Get_processor_name() {
        return Job.session().host();
    }

    /** Returns the seconds since 1970, by a clock that never goes back. */
    public static double Wtime() {
        return START_MS / 1e3 + (System.nanoTime() - START_NS) / 1e9;
    }

    /** Returns the smallest step of {@link #Wtime}. */
    public static double Wtick() {
        return Math.ulp(Wtime());
    }

    /** Allows buffered sends, each of up to the buffer's capacity. They are copied elsewhere. */
    public static void Buffer_attach(ByteBuffer buffer) {
        Calls.run(
                "Buffer_attach",
                () -> Backlog.attach(Calls.present(buffer, "the buffer").capacity()));
    }

    /** As {@link #Buffer_attach(ByteBuffer)}. */
    public static void Buffer_attach(byte[] buffer) {
        Calls.run("Buffer_attach", () -> Backlog.attach(Calls.present(buffer, "the buffer").length));
    }

    /** As {@link #Buffer_attach(ByteBuffer)}. */
    public static void Buffer_attach(mpjbuf.Buffer buffer) {
        Calls.run(
                "Buffer_attach",
                () -> Backlog.attach(Calls.present(buffer, "the buffer").array().length));
    }

    /** Forbids further buffered sends. Those under way do not need the buffer, so this does not wait for them. */
    public static void Buffer_detach() {
        Backlog.detach();
    }

    /** As {@link Comm#Errhandler_set} on {@link #COMM_WORLD}. */
    public static void Errorhandler_set(Errhandler errhandler) {
        COMM_WORLD.Errhandler_set(errhandler);
    }

    /** As {@link Comm#Errorhandler_get} on {@link #COMM_WORLD}. */
    public static Errhandler Errorhandler_get() {
        return COMM_WORLD.Errorhandler_get();
    }
}
