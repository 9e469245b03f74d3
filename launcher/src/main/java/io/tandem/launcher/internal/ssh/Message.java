package io.tandem.launcher.internal.ssh;

/** The kinds of message between the launcher and an agent, with their fields. Both ends run the same jar. */
enum Message {
    /** From the agent, first: its number of cores. */
    HELLO,
    /** From the agent, in place of any answer: the cause. */
    REFUSAL,

    /** From the launcher: its addresses and the coordinator's port. From the agent: one that works. */
    ROUTE,
    /** From the launcher: path, flag, name and digest of each bundle. From the agent: where each is, or nothing. */
    OFFER,
    /** From the launcher: a bundle's name, digest and files. From the agent, after their chunks: where it is now. */
    COPY,
    /** From the launcher: the next bytes of a file, or none at its end. */
    CHUNK,

    /** From the launcher: the order. */
    RUN,
    /** From the launcher: the number of a signal for the ranks. */
    SIGNAL,
    /** From the launcher: end the ranks, as the end of its stream also means. From the agent, again and again: wait. */
    STOP,
    /** From the launcher: bytes for rank 0, or none at their end. From the agent: room for another such message. */
    INPUT,
    /** From the agent: rank, channel and bytes. */
    OUTPUT,
    /** From the agent: rank and cores. */
    BOUND,
    /** From the agent: rank and exit code. */
    EXITED,
    /** From the agent: all ranks have ended, and their output has been sent. */
    END
}
