package io.tandem.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.internal.job.proof.Handshake;
import io.tandem.internal.job.proof.Secret;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.PacketReader;
import io.tandem.transport.internal.stream.TlsStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandshakeTest {
    @RegisterExtension
    final Jobs jobs = new Jobs();

    private final Security security = Jobs.security();

    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void aConnectionIsEncryptedIfEitherEndWantsIt(boolean diallerWants, boolean acceptorWants) throws IOException {
        List<SocketChannel> ends = connection();
        Handshake dialler = Handshake.dial(ends.get(0), security, diallerWants, "name", new Identity(5, 7));
        Handshake acceptor = Handshake.accept(ends.get(1), security, acceptorWants, "name");
        while (!acceptor.advance()) {
            assertThat(dialler.advance()).isFalse();
        }
        while (!dialler.advance()) {}

        assertThat(acceptor.dialler()).isEqualTo(new Identity(5, 7));
        assertThat(List.of(dialler.stream() instanceof TlsStream, acceptor.stream() instanceof TlsStream))
                .containsOnly(diallerWants || acceptorWants);
    }

    @Test
    void aConnectionWithinTheHostAsksForNoEncryption() throws IOException {
        assertThat(connection()).noneMatch(security::wantsEncryption);
    }

    @Test
    void aRelayThatDecryptsAndEncryptsAgainIsNotBelieved() throws IOException {
        List<SocketChannel> left = connection();
        List<SocketChannel> right = connection();
        Handshake dialler = Handshake.dial(left.get(0), security, true, "name", new Identity(0, 1));
        Handshake acceptor = Handshake.accept(right.get(1), security, true, "name");
        left.get(1).write(take(right.get(0), Handshake.GREETING_BYTES, dialler));
        right.get(0).write(take(left.get(1), Handshake.GREETING_BYTES, dialler));
        TlsStream toDialler = security.tls().over(left.get(1), false);
        TlsStream toAcceptor = security.tls().over(right.get(0), true);
        while (!toDialler.shakeHands()) {
            dialler.advance();
        }
        while (!toAcceptor.shakeHands()) {
            acceptor.advance();
        }
        toAcceptor.write(take(toDialler, Secret.SIGNATURE_BYTES, dialler));

        assertThatThrownBy(() -> {
                    while (!acceptor.advance()) {}
                })
                .isInstanceOf(Handshake.WrongSecretException.class);
    }

    private static ByteBuffer take(ReadableByteChannel from, int bytes, Handshake meanwhile) throws IOException {
        ByteBuffer taken = ByteBuffer.allocate(bytes);
        while (!PacketReader.fill(taken, from)) {
            meanwhile.advance();
        }
        return taken.flip();
    }

    private List<SocketChannel> connection() throws IOException {
        try (ServerSocketChannel listener = ServerSocketChannel.open().bind(new InetSocketAddress(Jobs.LOOPBACK, 0))) {
            List<SocketChannel> ends = List.of(SocketChannel.open(listener.getLocalAddress()), listener.accept());
            for (SocketChannel end : ends) {
                jobs.closeLater(end)
                        .setOption(StandardSocketOptions.TCP_NODELAY, true)
                        .configureBlocking(false);
            }
            return ends;
        }
    }
}
