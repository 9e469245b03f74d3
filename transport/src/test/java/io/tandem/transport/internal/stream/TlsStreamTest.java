package io.tandem.transport.internal.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsStreamTest {
    private static final String TEXT = "a confidential result";

    private Tls tls;
    private TlsStream sender;
    private TlsStream receiver;

    @BeforeEach
    void connect() throws IOException {
        tls = new Tls();
        List<TlsStream> ends = Streams.encrypted(tls);
        sender = ends.get(0);
        receiver = ends.get(1);
        send();
        assertThat(receive()).isEqualTo(TEXT);
    }

    @AfterEach
    void close() throws IOException {
        sender.close();
        receiver.close();
    }

    @Test
    void theWireShowsNothingOfTheTextAndARecordCountsOnce() throws IOException {
        byte[] record = interceptRecord();
        assertThat(new String(record, ISO_8859_1)).doesNotContain("confidential");

        sender.socket().write(ByteBuffer.wrap(record));
        assertThat(receive()).isEqualTo(TEXT);
        sender.socket().write(ByteBuffer.wrap(record));
        assertThatThrownBy(this::receive).isInstanceOf(SSLException.class);
    }

    /** Bytes 3 and 4 are the length: nothing more is sent, so a reader that believed them would wait for ever. */
    @ParameterizedTest
    @CsvSource({"0,1", "1,1", "2,1", "3,1", "3,2", "3,128", "4,1", "4,2", "4,128", "5,1", "100,1", "290,1"})
    void aChangedByteIsNoticedAtOnce(int position, int bit) throws IOException {
        byte[] record = interceptRecord();
        record[position] ^= (byte) bit;
        sender.socket().write(ByteBuffer.wrap(record));

        assertThatThrownBy(this::receive).isInstanceOf(SSLException.class).hasMessageContaining("was changed");
    }

    @Test
    void theTwoEndsShareAFingerprintThatNoOtherConnectionHas() throws IOException {
        List<TlsStream> other = Streams.encrypted(tls);
        try (TlsStream first = other.get(0);
                var _ = other.get(1)) {
            assertThat(sender.fingerprint()).isEqualTo(receiver.fingerprint()).isNotEqualTo(first.fingerprint());
        }
    }

    private byte[] interceptRecord() throws IOException {
        send();
        receiver.socket().configureBlocking(true);
        ByteBuffer record = ByteBuffer.allocate(1024);
        byte[] bytes = new byte[receiver.socket().read(record)];
        record.get(0, bytes);
        return bytes;
    }

    private void send() throws IOException {
        assertThat(sender.write(ISO_8859_1.encode(TEXT))).isTrue();
    }

    private String receive() throws IOException {
        receiver.socket().configureBlocking(true);
        ByteBuffer text = ByteBuffer.allocate(100);
        receiver.read(text);
        return ISO_8859_1.decode(text.flip()).toString();
    }
}
