package mpi;

import io.tandem.Span;
import java.nio.ByteBuffer;

/**
 * The function of a user's {@link Op}. Override either method. It may be given a vector in parts, and on another thread
 * than the caller's; it must neither block nor communicate.
 */
public abstract class UserFunction {
    public UserFunction() {}

    /**
     * Combines {@code count} elements held in arrays of the datatype's base type.
     *
     * @param inVec the left operands
     * @param inOutVec the right operands, to be replaced by the results
     */
    public void call(Object inVec, Object inOutVec, int count, Datatype datatype) throws MPIException {
        throw new UnsupportedOperationException(
                getClass().getName() + " must override call(Object, Object, int, Datatype)");
    }

    /** As the other method, which it calls unless overridden, on buffers in native byte order. Booleans never come here. */
    public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) throws MPIException {
        Span left = Buffers.whole(in, false);
        Span right = Buffers.whole(inOut, false);
        Object inVec = datatype.base.newArray(left.byteSize());
        Object inOutVec = datatype.base.newArray(right.byteSize());
        left.copyTo(Span.ofArray(inVec));
        right.copyTo(Span.ofArray(inOutVec));
        call(inVec, inOutVec, count, datatype);
        Span.ofArray(inOutVec).as(right.layout(), right.count()).copyTo(right);
    }
}
