package io.tandem.launcher.internal.ssh;

import io.tandem.internal.codec.Packet;
import io.tandem.launcher.internal.host.Binding;
import io.tandem.launcher.internal.host.Order;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.stream.Collectors;

/** The two directions of the ssh connection between the launcher and an agent. Any thread may send, and one receives. */
final class Wire {
    static final int CHUNK_BYTES = 64 << 10;
    private static final int MAX_LINE_LENGTH = 200;

    private final DataInputStream in;
    private final OutputStream out;

    Wire(InputStream in, OutputStream out) {
        this.in = new DataInputStream(new BufferedInputStream(in, CHUNK_BYTES));
        this.out = out;
    }

    /** Reads the start of a line of what comes before the first message. */
    String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.readUnsignedByte(); next != '\n'; next = in.readUnsignedByte()) {
            if (line.length() < MAX_LINE_LENGTH) {
                line.append((char) next);
            }
        }
        return line.toString();
    }

    /** Throws a {@link java.net.ProtocolException} if the stream holds something else. */
    Packet receive() throws IOException {
        return Packet.read(in, Message.values());
    }

    synchronized void send(Packet message) throws IOException {
        message.writeTo(out);
        out.flush();
    }

    /** Sends a message whose loss is no news, because a broken connection shows on the reading side too. */
    void trySend(Packet message) {
        try {
            send(message);
        } catch (IOException _) {
            // As above.
        }
    }

    static Packet toRun(Order order) {
        return Packet.of(Message.RUN)
                .put(order.jobId())
                .putAll(order.ranks(), (rank, packet) -> packet.put(rank))
                .putAll(
                        order.variables().entrySet(),
                        (variable, packet) -> packet.put(variable.getKey()).put(variable.getValue()))
                .put(order.jvmOptions())
                .put(order.classPath())
                .put(order.mainAndArguments())
                .put(order.heapPercent())
                .put(order.directory())
                .put(order.directoryRequired())
                .put(order.readsInput())
                .put(order.binding().when())
                .put(order.binding().cpusPerRank())
                .put(order.binding().mayShare())
                .put(order.graceMs())
                .put(order.firstLabel())
                .putAll(
                        order.laterPrograms(),
                        (program, packet) -> packet.put(program.firstRank())
                                .put(program.jvmOptions())
                                .put(program.classPath())
                                .put(program.mainAndArguments()));
    }

    static Order orderIn(Packet run) throws IOException {
        return new Order(
                run.nextText(),
                run.nextAll(Packet::nextInt),
                run.nextAll(packet -> Map.entry(packet.nextText(), packet.nextText())).stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
                run.nextTexts(),
                run.nextTexts(),
                run.nextTexts(),
                run.nextInt(),
                run.nextText(),
                run.nextBoolean(),
                run.nextBoolean(),
                new Binding(run.nextOf(Binding.When.values()), run.nextInt(), run.nextBoolean()),
                run.nextInt(),
                run.nextInt(),
                run.nextAll(
                        each -> new Order.Later(each.nextInt(), each.nextTexts(), each.nextTexts(), each.nextTexts())));
    }
}
