package io.tandem;

/** A message that a matched probe has claimed, so that no other receive can take it. Receive it exactly once. */
public interface Message {
    Status status();

    /** Receives the message and waits for it. */
    Status recv(Span into);

    /** Starts to receive the message. */
    Request irecv(Span into);
}
