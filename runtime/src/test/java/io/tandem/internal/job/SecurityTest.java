package io.tandem.internal.job;

import static io.tandem.internal.job.Jobs.assertAllPairsConnected;
import static io.tandem.internal.job.Jobs.joinFailure;
import static io.tandem.internal.job.Jobs.soon;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.internal.job.proof.Handshake;
import io.tandem.internal.job.proof.Secret;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SecurityTest {
    private static final int GREETING_BYTES = Handshake.GREETING_BYTES;
    private static final int VERDICT_BYTES = Secret.SIGNATURE_BYTES;
    private static final int CLAIM_BYTES = GREETING_BYTES + VERDICT_BYTES;

    @RegisterExtension
    final Jobs jobs = new Jobs();

    private final Random random = new Random(1);

    @Test
    void ranksThatDisagreeOnTrustingTheNetworkAreToldSo() throws Exception {
        Future<Membership> zero = jobs.start(jobs.plain(0, 2));
        Future<Membership> one = jobs.start(jobs.plain(1, 2, "TANDEM_TRUSTED_NETWORK", "1"));

        assertThat(List.of(joinFailure(zero), joinFailure(one)))
                .allSatisfy(message -> assertThat(message)
                        .contains(
                                "rank 1 on h1 trusts the network, but rank 0 on h0 wants encryption",
                                "TANDEM_TRUSTED_NETWORK"));
    }

    @Test
    void aWrongSecretFailsAtOnceAndTheJobStillForms() throws Exception {
        Future<Membership> zero = jobs.start(jobs.plain(0, 2));

        assertThat(joinFailure(jobs.start(jobs.plain(1, 2, "TANDEM_SECRET", "a guess"))))
                .contains("wrong secret");
        List<Membership> members = Jobs.await(List.of(zero, jobs.start(jobs.plain(1, 2))));
        assertThat(joinFailure(jobs.start(jobs.plain(1, 2, "TANDEM_SECRET", "a guess"))))
                .contains("wrong secret");

        assertUndisturbed(members);
    }

    @Test
    void strangersDisturbNeitherAFormingJobNorAFormedOne() throws Exception {
        int rankPort = Jobs.freePorts(1);
        Future<Membership> zero = jobs.start(jobs.plain(0, 2, "TANDEM_PORT_RANGE", "" + rankPort));
        sendStrangersTo(jobs.port);
        sendStrangersTo(rankPort);
        List<Membership> members = Jobs.await(List.of(zero, jobs.start(jobs.plain(1, 2))));
        sendStrangersTo(jobs.port);

        assertThat(Jobs.isFree(rankPort)).isTrue();
        assertUndisturbed(members);
    }

    @Test
    void aCrowdOfSilentConnectionsIsBoundedAndKeepsNobodyOut() throws Exception {
        Future<Membership> zero = jobs.start(jobs.plain(0, 2));
        List<Socket> crowd = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            crowd.add(jobs.connect(jobs.port));
        }
        crowd.getFirst().setSoTimeout(8_000); // Less than a silent connection is given when there is room.

        assertThat(crowd.getFirst().getInputStream().readAllBytes()).hasSize(GREETING_BYTES);
        assertUndisturbed(Jobs.await(List.of(zero, jobs.start(jobs.plain(1, 2)))));
    }

    @Test
    @Tag("long")
    void aSilentConnectionIsDroppedInTime() throws Exception {
        List<Membership> members = jobs.form(2);
        Socket silent = jobs.connect(jobs.port);
        silent.setSoTimeout(30_000);

        assertThat(silent.getInputStream().readAllBytes()).hasSize(GREETING_BYTES);
        assertUndisturbed(members);
    }

    @Test
    void theSecretIsNotOnTheWireAndARecordingProvesNothing() throws Exception {
        Relay relay = jobs.closeLater(new Relay(jobs));
        Future<Membership> zero = jobs.start(jobs.plain(0, 2));
        List<Membership> members =
                Jobs.await(List.of(zero, jobs.start(jobs.plain(1, 2, "TANDEM_COORDINATOR", relay.endpoint()))));
        assertThat(relay.traffic()).contains("h1").doesNotContain(Jobs.SECRET.substring(0, 8));

        Socket replay = jobs.connect(jobs.port);
        replay.getOutputStream().write(relay.fromRank.toByteArray(), 0, CLAIM_BYTES);
        byte[] answer = replay.getInputStream().readAllBytes();

        assertThat(Arrays.copyOfRange(answer, GREETING_BYTES, answer.length)).isEqualTo(new byte[VERDICT_BYTES]);
        assertUndisturbed(members);
    }

    @Test
    void aCoordinatorThatEchoesTheRanksSignatureIsNotBelieved() throws Exception {
        ServerSocket impostor = jobs.closeLater(new ServerSocket(jobs.port, 1, Jobs.LOOPBACK));
        Future<Membership> one = jobs.start(jobs.plain(1, 2));
        Socket socket = jobs.closeLater(impostor.accept());

        socket.getOutputStream().write(Arrays.copyOf(Jobs.MAGIC.getBytes(ISO_8859_1), GREETING_BYTES));
        byte[] claim = socket.getInputStream().readNBytes(CLAIM_BYTES);
        socket.getOutputStream().write(claim, CLAIM_BYTES - VERDICT_BYTES, VERDICT_BYTES);

        assertThat(joinFailure(one)).contains("wrong secret");
    }

    @Test
    void anotherServiceOnThePortIsNamedAtOnce() throws Exception {
        ServerSocket service = jobs.closeLater(new ServerSocket(jobs.port, 1, Jobs.LOOPBACK));
        Future<Membership> one = jobs.start(jobs.plain(1, 2));

        jobs.closeLater(service.accept()).getOutputStream().write("220 ready\r\n".getBytes(US_ASCII));

        assertThat(joinFailure(one)).contains("localhost:" + jobs.port, "something other than Tandem answers");
    }

    private void sendStrangersTo(int port) throws Exception {
        for (int length : new int[] {0, 1, 8, CLAIM_BYTES - 1, CLAIM_BYTES, 4096}) {
            jobs.connect(port).getOutputStream().write(randomBytes(length));
            byte[] plausible = randomBytes(8 + length);
            System.arraycopy(Jobs.MAGIC.getBytes(ISO_8859_1), 0, plausible, 0, 8);
            jobs.connect(port).getOutputStream().write(plausible);
        }
        Socket resetting = jobs.connect(port);
        resetting.setSoLinger(true, 0);
        resetting.close();
    }

    /** Shows that the links and the coordinator still work, and that nothing had failed before. */
    private static void assertUndisturbed(List<Membership> members) throws Exception {
        assertAllPairsConnected(members);
        members.getLast().reportFailure("the first failure");
        assertThat(soon(Jobs.failureOf(members.getFirst()))).endsWith("the first failure");
    }

    private byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
