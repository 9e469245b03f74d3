package io.tandem;

/** A place at which a communicator can {@linkplain Communicator#accept accept} another job. Only Tandem implements it. */
public interface Port extends AutoCloseable {
    /** Returns the text that the other job gives to {@link Communicator#connect}. It holds addresses, and no secret. */
    String name();

    /** Stops listening. Jobs that are connected stay so. Closing twice does nothing. */
    @Override
    void close();
}
