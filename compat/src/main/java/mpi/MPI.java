package mpi;

import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Tandem;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts and ends a rank, and holds the predefined communicators, datatypes and operations. */
public final class MPI extends MPIConstants {
    /** Ends the job, after printing the error and the caller's stack. The default. */
    public static final Errhandler ERRORS_ARE_FATAL = new Errhandler("ERRORS_ARE_FATAL", true);

    /** As {@link #ERRORS_ARE_FATAL}, which also ends the whole job. */
    public static final Errhandler ERRORS_ABORT = new Errhandler("ERRORS_ABORT", true);

    /** Throws an {@link MPIException}, and the job goes on. */
    public static final Errhandler ERRORS_RETURN = new Errhandler("ERRORS_RETURN", false);

    public static final Intracomm COMM_WORLD = new Intracomm("MPI_COMM_WORLD");
    public static final Intracomm COMM_SELF = new Intracomm("MPI_COMM_SELF");
    public static final Group GROUP_EMPTY = Group.empty();
    public static final Request REQUEST_NULL = new Request(null, ErrorScope.LOCAL);

    /** How this rank was started: {@code maxprocs}, {@code host}, {@code wdir} and so on. */
    public static final Info INFO_ENV = Info.of(Map.of());

    public static final Info INFO_NULL = Info.none();

    /** A byte, which reductions compare as 0 to 255. */
    public static final Datatype BYTE = new Datatype("MPI_UINT8_T", BaseType.BYTE, ElementType.UNSIGNED_BYTE);

    public static final Datatype CHAR = new Datatype("MPI_UINT16_T", BaseType.CHAR, ElementType.CHAR);
    public static final Datatype SHORT = new Datatype("MPI_INT16_T", BaseType.SHORT, ElementType.SHORT);
    public static final Datatype BOOLEAN = new Datatype("MPI_UINT8_T", BaseType.BOOLEAN, ElementType.BOOLEAN);
    public static final Datatype INT = new Datatype("MPI_INT32_T", BaseType.INT, ElementType.INT);
    public static final Datatype LONG = new Datatype("MPI_INT64_T", BaseType.LONG, ElementType.LONG);
    public static final Datatype FLOAT = new Datatype("MPI_FLOAT", BaseType.FLOAT, ElementType.FLOAT);
    public static final Datatype DOUBLE = new Datatype("MPI_DOUBLE", BaseType.DOUBLE, ElementType.DOUBLE);
    public static final Datatype PACKED = new Datatype("MPI_PACKED", BaseType.BYTE, ElementType.BYTE);
    public static final Datatype DATATYPE_NULL = new Datatype("MPI_DATATYPE_NULL", BaseType.BYTE, null);

    public static final Datatype FLOAT_COMPLEX =
            new Datatype("MPI_C_COMPLEX", BaseType.FLOAT, ElementType.FLOAT_COMPLEX);
    public static final Datatype DOUBLE_COMPLEX =
            new Datatype("MPI_C_DOUBLE_COMPLEX", BaseType.DOUBLE, ElementType.DOUBLE_COMPLEX);

    // The pairs of MINLOC and MAXLOC, and the structs that read and write them.
    public static final Datatype INT2 = new Datatype("MPI_2INT", BaseType.BYTE, ElementType.INT_INT);
    public static final Datatype SHORT_INT = new Datatype("MPI_SHORT_INT", BaseType.BYTE, ElementType.SHORT_INT);
    public static final Datatype LONG_INT = new Datatype("MPI_LONG_INT", BaseType.BYTE, ElementType.LONG_INT);
    public static final Datatype FLOAT_INT = new Datatype("MPI_FLOAT_INT", BaseType.BYTE, ElementType.FLOAT_INT);
    public static final Datatype DOUBLE_INT = new Datatype("MPI_DOUBLE_INT", BaseType.BYTE, ElementType.DOUBLE_INT);
    public static final Int2 int2 = new Int2();
    public static final ShortInt shortInt = new ShortInt();
    public static final LongInt longInt = new LongInt();
    public static final FloatInt floatInt = new FloatInt();
    public static final DoubleInt doubleInt = new DoubleInt();

    public static final Op MAX = new Op(Reduction.MAX, Reduction.LOGICAL_OR);
    public static final Op MIN = new Op(Reduction.MIN, Reduction.LOGICAL_AND);
    public static final Op SUM = new Op(Reduction.SUM, Reduction.LOGICAL_OR);
    public static final Op PROD = new Op(Reduction.PRODUCT, Reduction.LOGICAL_AND);
    public static final Op LAND = new Op(Reduction.LOGICAL_AND);
    public static final Op LOR = new Op(Reduction.LOGICAL_OR);
    public static final Op LXOR = new Op(Reduction.LOGICAL_XOR);
    public static final Op BAND = new Op(Reduction.BITWISE_AND, Reduction.LOGICAL_AND);
    public static final Op BOR = new Op(Reduction.BITWISE_OR, Reduction.LOGICAL_OR);
    public static final Op BXOR = new Op(Reduction.BITWISE_XOR, Reduction.LOGICAL_XOR);
    public static final Op MINLOC = new Op(Reduction.MIN_LOCATION);
    public static final Op MAXLOC = new Op(Reduction.MAX_LOCATION);

    /** For windows only: an atomic write. */
    public static final Op REPLACE = new Op(Reduction.REPLACE);

    /** For windows only: an atomic read. */
    public static final Op NO_OP = new Op(Reduction.KEEP);

    /** Open MPI has this constructor, though every member is static. */
    public MPI() {}

    /** Joins the job, or makes a job of one rank if there is none. Returns the program's arguments. */
    public static String[] Init(String @Nullable [] args) throws MPIException {
        String[] arguments = args == null ? new String[0] : args.clone();
        Environment.start(arguments, THREAD_SINGLE);
        return arguments;
    }

    /** As {@link #Init}. Every call is safe from any thread, so the level returned is the one required. */
    public static int InitThread(String @Nullable [] args, int required) throws MPIException {
        Environment.start(args == null ? new String[0] : args, Math.clamp(required, THREAD_SINGLE, THREAD_MULTIPLE));
        return queryThread();
    }

    /** Returns the thread level that this rank started with. */
    public static int queryThread() throws MPIException {
        return Environment.running().threadLevel();
    }

    /** Returns whether this is the thread that initialised MPI. */
    public static boolean isThreadMain() throws MPIException {
        return Environment.running().mainThread().equals(Thread.currentThread());
    }

    /** Waits for all ranks to call this, and leaves the job. */
    public static void Finalize() throws MPIException {
        Environment.finish();
    }

    /** Returns whether {@link #Init} has run, even if {@link #Finalize} has too. */
    public static boolean isInitialized() throws MPIException {
        return Environment.current() != null;
    }

    /** Returns whether {@link #Finalize} has run. */
    public static boolean isFinalized() throws MPIException {
        return Environment.finished;
    }

    /** Returns the seconds since this rank initialised MPI. */
    public static double wtime() throws MPIException {
        return (System.nanoTime() - Environment.running().startNs()) / 1e9;
    }

    /** Returns the unit, in seconds, that {@link #wtime} counts in. */
    public static double wtick() throws MPIException {
        return 1e-9;
    }

    /** Returns the version of the standard that the API follows. */
    public static Version getVersion() {
        return new Version(VERSION, SUBVERSION);
    }

    /** Returns Tandem's name and version. */
    public static String getLibVersion() {
        return "Tandem " + Tandem.version();
    }

    /** Returns the name of this rank's host. */
    public static String getProcessorName() throws MPIException {
        return Environment.running().session().host();
    }

    /** Lets buffered sends of over 4 KiB hold as many bytes at a time as {@code buffer} has. */
    public static void attachBuffer(byte[] buffer) throws MPIException {
        ErrorScope.LOCAL.run(() -> AttachedBuffer.attach(buffer));
    }

    /** Waits until every buffered send has left. Returns the attached buffer, or null if there is none. */
    public static byte @Nullable [] detachBuffer() throws MPIException {
        return ErrorScope.LOCAL.<byte @Nullable []>call(AttachedBuffer::detach);
    }

    /** Does nothing: the standard leaves its meaning to profilers. */
    public static void pControl(int level, @Nullable Object obj) {}

    /** Returns a direct buffer in native byte order. */
    public static ByteBuffer newByteBuffer(int capacity) {
        return ByteBuffer.allocateDirect(capacity).order(ByteOrder.nativeOrder());
    }

    /** Returns a direct buffer of chars in native byte order. */
    public static CharBuffer newCharBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Character.BYTES)).asCharBuffer();
    }

    /** Returns a direct buffer of shorts in native byte order. */
    public static ShortBuffer newShortBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Short.BYTES)).asShortBuffer();
    }

    /** Returns a direct buffer of ints in native byte order. */
    public static IntBuffer newIntBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Integer.BYTES)).asIntBuffer();
    }

    /** Returns a direct buffer of longs in native byte order. */
    public static LongBuffer newLongBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Long.BYTES)).asLongBuffer();
    }

    /** Returns a direct buffer of floats in native byte order. */
    public static FloatBuffer newFloatBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Float.BYTES)).asFloatBuffer();
    }

    /** Returns a direct buffer of doubles in native byte order. */
    public static DoubleBuffer newDoubleBuffer(int capacity) {
        return newByteBuffer(Math.multiplyExact(capacity, Double.BYTES)).asDoubleBuffer();
    }

    /** Returns a view in native byte order, from {@code offset} to the capacity. {@code buf} itself is unchanged. */
    public static ByteBuffer slice(ByteBuffer buf, int offset) {
        return ((ByteBuffer) Slices.cut(buf, offset)).order(ByteOrder.nativeOrder());
    }

    /** Returns a view from {@code offset} to the capacity. */
    public static CharBuffer slice(CharBuffer buf, int offset) {
        return (CharBuffer) Slices.cut(buf, offset);
    }

    /** Returns a view from {@code offset} to the capacity. */
    public static ShortBuffer slice(ShortBuffer buf, int offset) {
        return (ShortBuffer) Slices.cut(buf, offset);
    }

    /** Returns a view from {@code offset} to the capacity. */
    public static IntBuffer slice(IntBuffer buf, int offset) {
        return (IntBuffer) Slices.cut(buf, offset);
    }

    /** Returns a view from {@code offset} to the capacity. */
    public static LongBuffer slice(LongBuffer buf, int offset) {
        return (LongBuffer) Slices.cut(buf, offset);
    }

    /** Returns a view from {@code offset} to the capacity. */
    public static FloatBuffer slice(FloatBuffer buf, int offset) {
        return (FloatBuffer) Slices.cut(buf, offset);
    }

    /** Returns a view from {@code offset} to the capacity. */
    public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
        return (DoubleBuffer) Slices.cut(buf, offset);
    }

    /** Returns a view of the array from {@code offset} on. */
    public static ByteBuffer slice(byte[] buf, int offset) {
        return slice(ByteBuffer.wrap(buf), offset);
    }

    /** Returns a view of the array from {@code offset} on. */
    public static CharBuffer slice(char[] buf, int offset) {
        return slice(CharBuffer.wrap(buf), offset);
    }

    /** Returns a view of the array from {@code offset} on. */
    public static ShortBuffer slice(short[] buf, int offset) {
        return slice(ShortBuffer.wrap(buf), offset);
    }

    /** Returns a view of the array from {@code offset} on. */
    public static IntBuffer slice(int[] buf, int offset) {
        return slice(IntBuffer.wrap(buf), offset);
    }

    /** Returns a view of the array from {@code offset} on. */
    public static LongBuffer slice(long[] buf, int offset) {
        return slice(LongBuffer.wrap(buf), offset);
    }

    /** Returns a view of the array from {@code offset} on. */
    public static FloatBuffer slice(float[] buf, int offset) {
        return slice(FloatBuffer.wrap(buf), offset);
    }

    /** Returns a view of the array from {@code offset} on. */
    public static DoubleBuffer slice(double[] buf, int offset) {
        return slice(DoubleBuffer.wrap(buf), offset);
    }
}
