package io.tandem.launcher.internal.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.launcher.internal.host.Order;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes messages, each whole, from any thread. */
final class WireWriter {
    /** Writes a message's fields. */
    @FunctionalInterface
    interface Fields {
        void write(WireWriter wire) throws IOException;
    }

    private final DataOutputStream out;

    WireWriter(OutputStream stream) {
        out = new DataOutputStream(new BufferedOutputStream(stream, WireReader.CHUNK_BYTES));
    }

    synchronized void send(Message kind, Fields fields) throws IOException {
        fields.write(text(kind.name()));
        out.flush();
    }

    /** Sends a message whose loss is no news, because a broken connection shows on the reading side too. */
    boolean trySend(Message kind, Fields fields) {
        try {
            send(kind, fields);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    WireWriter number(int value) throws IOException {
        out.writeInt(value);
        return this;
    }

    WireWriter flag(boolean value) throws IOException {
        return number(value ? 1 : 0);
    }

    WireWriter bytes(byte[] value) throws IOException {
        out.writeInt(value.length);
        out.write(value);
        return this;
    }

    WireWriter text(String value) throws IOException {
        return bytes(value.getBytes(UTF_8));
    }

    WireWriter texts(List<String> values) throws IOException {
        number(values.size());
        for (String value : values) {
            text(value);
        }
        return this;
    }

    void order(Order order) throws IOException {
        text(order.jobId()).texts(order.ranks().stream().map(String::valueOf).toList());
        number(order.variables().size());
        for (Map.Entry<String, String> variable : order.variables().entrySet()) {
            text(variable.getKey()).text(variable.getValue());
        }
        texts(order.jvmOptions()).texts(order.classPath()).texts(order.mainAndArguments());
        number(order.heapPercent())
                .text(order.directory())
                .flag(order.directoryRequired())
                .flag(order.readsInput());
        text(order.binding().when().name())
                .number(order.binding().cpusPerRank())
                .flag(order.binding().mayShare())
                .number(order.graceMs());
    }
}
