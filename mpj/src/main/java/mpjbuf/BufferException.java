package mpjbuf;

/** MPJ Express's {@link Buffer} declares this, so programs catch it. Tandem's never throws it. */
public class BufferException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BufferException(String message) {
        super(message);
    }
}
