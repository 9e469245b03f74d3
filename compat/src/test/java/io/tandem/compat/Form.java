package io.tandem.compat;

import static io.tandem.compat.Ranks.contents;
import static io.tandem.compat.Ranks.ints;
import static io.tandem.compat.Ranks.onRanks;

import java.nio.Buffer;
import java.nio.IntBuffer;
import mpi.Intracomm;
import mpi.MPIException;
import mpi.Request;

/** The three signatures of a collective. A test of one runs once for each, on the memory that each takes. */
enum Form {
    BLOCKING,
    STARTED_ON_ARRAYS,
    STARTED_ON_BUFFERS;

    interface Body {
        void run(Intracomm comm, int rank, Form form) throws Exception;
    }

    interface Blocking {
        void call(Object send, Object receive) throws MPIException;
    }

    interface Started<B> {
        Request call(B send, B receive) throws MPIException;
    }

    static void inEveryForm(int ranks, Body body) throws MPIException {
        onRanks(ranks, (comm, rank) -> {
            for (Form form : values()) {
                body.run(comm, rank, form);
            }
        });
    }

    /** Returns what the call makes of a receive buffer that starts as {@code receive}. */
    int[] run(int[] send, int[] receive, Blocking blocking, Started<Object> onArrays, Started<Buffer> onBuffers)
            throws MPIException {
        int[] array = receive.clone();
        IntBuffer buffer = ints(receive);
        switch (this) {
            case BLOCKING -> blocking.call(send, array);
            case STARTED_ON_ARRAYS -> onArrays.call(send, array).waitFor();
            case STARTED_ON_BUFFERS ->
                onBuffers.call(send == null ? null : ints(send), buffer).waitFor();
        }
        return this == STARTED_ON_BUFFERS ? contents(buffer) : array;
    }
}
