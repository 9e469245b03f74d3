package io.tandem.internal.job;

import static io.tandem.internal.job.Jobs.assertAllPairsConnected;
import static io.tandem.internal.job.Jobs.joinFailure;
import static io.tandem.internal.job.Jobs.soon;
import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.TandemException.Reason;
import io.tandem.internal.job.wire.Contact;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinTest {
    @RegisterExtension
    final Jobs jobs = new Jobs();

    @Test
    void withoutVariablesARankIsAloneAndStartsNoThread() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Membership alone = Job.join(Map.of());

        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("tandem"))
                .isSubsetOf(before);
        assertThat(List.of(alone.rank(), alone.size())).containsExactly(0, 1);
        alone.abort(3, false);
        assertThat(soon(Jobs.failureOf(alone))).endsWith("aborted the job with exit code 3");
    }

    /** One id in sixteen starts with a zero. */
    @Test
    void everyLoneRankHasAJobIdOfItsOwnWithSixteenDigits() {
        assertThat(Stream.generate(() -> Job.join(Map.of()).jobId()).limit(300))
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("[0-9a-f]{16}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"012", "021", "102", "120", "201", "210"})
    void ranksMayStartInAnyOrder(String order) throws Exception {
        List<Future<Membership>> joining = new ArrayList<>();
        for (String rank : order.split("", 3)) {
            joining.add(jobs.start(jobs.plain(Integer.parseInt(rank), 3)));
            Thread.sleep(20);
        }
        List<Membership> members = Jobs.await(joining);
        members.sort(Comparator.comparingInt(Membership::rank));

        assertAllPairsConnected(members);
        for (Membership member : members) {
            assertThat(member.jobId()).isEqualTo(members.getFirst().jobId());
            assertThat(member.hostName(2)).isEqualTo("h2");
            assertThat(member.hostNumber(2)).isZero();
        }
    }

    @Test
    void sixtyFourRanksConnectAllPairs() throws Exception {
        LocalJob job = jobs.closeLater(LocalJob.start(64, Map.of()));

        assertAllPairsConnected(jobs.form(64, job::variablesFor));
    }

    @Test
    void aLargeJobLinksAtFirstOnlyTheRanksAPowerOfTwoApart() throws Exception {
        List<Membership> members =
                jobs.form(12, rank -> jobs.plain(rank, 12, "TANDEM_LINK_ALL_UP_TO", "11", "TANDEM_TRANSPORT", "tcp"));

        assertThat(members.getFirst().sockets()).containsOnlyKeys(1, 2, 4, 8, 10, 11);
    }

    @Test
    void ranksThatDisagreeOnSurvivingAreToldSo() {
        Future<Membership> zero = jobs.start(jobs.plain(0, 2));

        assertThat(joinFailure(jobs.start(jobs.plain(1, 2, "TANDEM_SURVIVE", "1"))))
                .contains("rank 1 on h1 is to survive deaths, but rank 0 on h0 is not")
                .isEqualTo(joinFailure(zero));
    }

    @Test
    void aTimeoutNamesTheMissingRanksToAllWhoCame() throws Exception {
        Future<Membership> patient = jobs.start(jobs.plain(0, 7));
        jobs.connect(jobs.port);
        Future<Membership> hasty = jobs.start(jobs.plain(2, 7, "TANDEM_JOIN_TIMEOUT", "1.5"));

        assertThat(joinFailure(hasty))
                .startsWith("ranks 1, 3-6 of 7 did not join within 1.5 s")
                .isEqualTo(joinFailure(patient));
        assertThat(Jobs.isFree(jobs.port)).isTrue();
    }

    @Test
    void aTimeoutNamesRankZeroIfThatIsMissing() {
        assertThat(joinFailure(jobs.start(jobs.plain(1, 2, "TANDEM_JOIN_TIMEOUT", "0.1"))))
                .contains("rank 1 on h1", "localhost:" + jobs.port, "rank 0 did not answer within 0.1 s");
    }

    @Test
    void anInterruptEndsTheWait() {
        Thread.currentThread().interrupt();

        assertFails(Reason.INTERRUPTED, () -> Job.join(jobs.plain(0, 2)));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(Jobs.isFree(jobs.port)).isTrue();
    }

    @Test
    void aTakenCoordinatorPortIsNamed() throws Exception {
        jobs.closeLater(new ServerSocket(jobs.port, 1, Jobs.LOOPBACK));

        assertThat(joinFailure(jobs.start(jobs.plain(0, 2)))).contains("port " + jobs.port + " is not free");
    }

    @ParameterizedTest
    @CsvSource({"localhost, false", "127.0.0.1, false", "a-name-that-is-never-looked-up.invalid, true"})
    void rankZeroListensEverywhereUnlessGivenLoopback(String host, boolean everywhere) throws Exception {
        Future<Membership> zero = jobs.start(jobs.plain(0, 2, "TANDEM_COORDINATOR", host + ":" + jobs.port));
        List<Membership> members = Jobs.await(List.of(zero, jobs.start(jobs.plain(1, 2))));

        assertThat(accepts(new InetSocketAddress("127.0.0.2", jobs.port))).isEqualTo(everywhere);
        assertAllPairsConnected(members);
    }

    @Test
    void aLoopbackContactStandsForTheCoordinatorsHost() {
        InetAddress coordinator = InetAddress.ofLiteral("192.0.2.1");
        InetAddress elsewhere = InetAddress.ofLiteral("192.0.2.2");

        assertThat(new Contact(Jobs.LOOPBACK, 7).seenFrom(coordinator))
                .isEqualTo(new InetSocketAddress(coordinator, 7));
        assertThat(new Contact(elsewhere, 7).seenFrom(coordinator)).isEqualTo(new InetSocketAddress(elsewhere, 7));
    }

    @Test
    void listenersStayInsideThePortRange() throws Exception {
        int first = Jobs.freePorts(3);
        String range = first + "-" + (first + 2);
        List<Membership> members = jobs.form(4, rank -> jobs.plain(rank, 4, "TANDEM_PORT_RANGE", range));

        assertThat(List.of(0, 1, 2))
                .map(peer ->
                        members.getLast().sockets().get(peer).socket().socket().getPort())
                .containsExactlyInAnyOrder(first, first + 1, first + 2);
    }

    @Test
    void aFullPortRangeFailsTheJobAtOnce() throws Exception {
        int taken = jobs.closeLater(new ServerSocket(0, 1, Jobs.LOOPBACK)).getLocalPort();
        Future<Membership> zero = jobs.start(jobs.plain(0, 3));
        Future<Membership> one = jobs.start(jobs.plain(1, 3, "TANDEM_PORT_RANGE", taken + "-" + taken));

        assertThat(joinFailure(one)).startsWith("rank 1 on h1 could not join: port " + taken + " is not free");
        assertThat(joinFailure(zero)).isEqualTo(joinFailure(one));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lo", "127.0.0.0/8", "127.0.0.1"})
    void anInterfaceIsChosenByNameRangeOrAddress(String choice) throws Exception {
        assertAllPairsConnected(jobs.form(2, rank -> jobs.plain(rank, 2, "TANDEM_INTERFACE", choice)));
    }

    @Test
    void twoJobsShareAJvm() throws Exception {
        LocalJob other = jobs.closeLater(LocalJob.start(2, Map.of()));
        List<Membership> first = jobs.form(2);
        List<Membership> second = jobs.form(2, other::variablesFor);

        first.getLast().abort(1, false);

        assertThat(first.getFirst().jobId()).isNotEqualTo(second.getFirst().jobId());
        assertAllPairsConnected(second);
        assertThat(Jobs.failureOf(second.getFirst())).isNotDone();
    }

    @Test
    void aRankMayOpenAgainBeforeRankZeroHasClosed() throws Exception {
        List<Membership> old = jobs.form(3);
        Jobs.close(old.get(1));
        Future<Membership> one = jobs.start(jobs.plain(1, 3));
        Thread.sleep(50);
        Jobs.close(old.get(0));
        Future<Membership> zero = jobs.start(jobs.plain(0, 3));
        jobs.connect(jobs.port);
        Jobs.close(old.get(2));
        List<Membership> fresh = Jobs.await(List.of(zero, one, jobs.start(jobs.plain(2, 3))));

        assertAllPairsConnected(fresh);
        assertThat(fresh.getFirst().jobId()).isNotEqualTo(old.getFirst().jobId());
    }

    @Test
    void afterAFailureANewJobOpensOnTheSamePort() throws Exception {
        for (int attempt = 0; attempt < 12; attempt++) {
            List<Membership> members = jobs.form(3);
            assertAllPairsConnected(members);
            members.get(attempt % 3).reportFailure("attempt " + attempt);
            for (Membership member : members) {
                assertThat(soon(Jobs.failureOf(member))).endsWith("failed: attempt " + attempt);
                Jobs.close(member);
            }
        }
    }

    @Test
    void noThreadOutlivesAJob() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        for (Membership member : jobs.form(3)) {
            Jobs.close(member);
        }

        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!before.contains(thread) && thread.getName().startsWith("tandem")) {
                assertThat(thread.join(Duration.ofSeconds(30)))
                        .as(thread.getName())
                        .isTrue();
            }
        }
    }

    private static boolean accepts(InetSocketAddress address) {
        try (Socket socket = new Socket(address.getAddress(), address.getPort())) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
