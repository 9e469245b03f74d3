package io.tandem.internal.job;

import static io.tandem.internal.job.Jobs.failureOf;
import static io.tandem.internal.job.Jobs.joinFailure;
import static io.tandem.internal.job.Jobs.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.coordinator.Coordinator;
import io.tandem.internal.job.coordinator.Registry;
import io.tandem.internal.job.environment.PortRange;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.news.JobListener;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Failures of a job without a launcher. */
class FailureTest {
    @RegisterExtension
    final Jobs jobs = new Jobs();

    @Test
    void everyRankHearsTheFirstFailureOnce() throws Exception {
        List<Membership> members = jobs.form(3);
        List<String> heard = new CopyOnWriteArrayList<>();
        members.get(1).onJobFailure(heard::add);

        members.get(2).abort(42, false);
        members.get(1).reportFailure("a follow-on error");

        for (Membership member : members) {
            assertThat(soon(failureOf(member))).isEqualTo("rank 2 on h2 aborted the job with exit code 42");
        }
        members.get(1).leave();
        assertThat(heard).hasSize(1);
    }

    @Test
    void aRanksOwnCauseBeatsItsPeersEarlierComplaint() throws Exception {
        List<Membership> members = jobs.form(3);

        members.get(0).reportLost(2, "Connection reset");
        members.get(2).reportFailure("out of memory");

        assertThat(soon(failureOf(members.get(1)))).isEqualTo("rank 2 on h2 failed: out of memory");
    }

    @Test
    void aBrokenLinkBetweenLiveRanksNamesBoth() throws Exception {
        List<Membership> members = jobs.form(3);

        members.get(1).reportLost(2, "Connection reset");

        assertThat(soon(failureOf(members.get(0))))
                .isEqualTo("rank 1 on h1 cannot reach rank 2 on h2: Connection reset");
    }

    @Test
    void whenALifelineEndsEachSideNamesTheOther() throws Exception {
        Relay relay = jobs.closeLater(new Relay(jobs));
        List<Membership> members = formWithRankOneBehind(relay);

        relay.close();

        assertThat(soon(failureOf(members.get(2)))).startsWith("rank 1 on h1 ended without closing its session");
        assertThat(soon(failureOf(members.get(1)))).startsWith("rank 0 on h0 ended without closing its session");
    }

    @Test
    void rankZeroMayCloseAndExitWhileOthersWork() throws Exception {
        Relay relay = jobs.closeLater(new Relay(jobs));
        List<Membership> members = formWithRankOneBehind(relay);
        int bytesBefore = relay.toRank.size();

        members.get(0).leave();
        while (relay.toRank.size() == bytesBefore) {
            Thread.sleep(1);
        }
        relay.close();
        members.get(1).reportLost(2, "the first trouble");

        assertThat(soon(failureOf(members.get(1))))
                .isEqualTo("rank 1 on h1 cannot reach rank 2 on h2: the first trouble");
    }

    @Test
    void failuresAreStillAnnouncedAfterRankZeroHasClosed() throws Exception {
        List<Membership> members = jobs.form(3);

        members.get(0).leave();
        members.get(1).reportFailure("late");

        assertThat(soon(failureOf(members.get(2)))).isEqualTo("rank 1 on h1 failed: late");
        assertThat(failureOf(members.get(0))).isNotDone();
    }

    @Test
    void aRankThatDiesWhileTheJobFormsEndsIt() throws Exception {
        Future<Membership> zero = jobs.start(jobs.plain(0, 3));
        try (FakeRank one = fake(1)) {
            one.hello(Registry.VERSION, 3);
            one.join(1);
        }

        assertThat(joinFailure(zero)).startsWith("rank 1 on fake ended without closing");
    }

    @Test
    void aClosedPortIsNamedWithTheWayOut() throws Exception {
        int closed = Jobs.freePorts(1);
        Future<Membership> zero = jobs.start(jobs.plain(0, 3));
        Future<Membership> two = jobs.start(jobs.plain(2, 3));
        FakeRank one = fake(1);
        one.hello(Registry.VERSION, 3);
        one.join(closed);

        assertThat(joinFailure(zero))
                .contains("rank 2 on h2 cannot reach rank 1 on fake", "127.0.0.1:" + closed, "--port-range")
                .isEqualTo(joinFailure(two));
    }

    @Test
    void anotherVersionEndsAFormingJob() throws Exception {
        Future<Membership> zero = jobs.start(jobs.plain(0, 2));

        Packet reply = fake(1).hello("0.0.9", 2);

        assertThat(reply.kind()).isEqualTo(Kind.REFUSED);
        assertThat(joinFailure(zero))
                .startsWith("rank 1 on fake runs Tandem 0.0.9, but the job runs " + Registry.VERSION)
                .isEqualTo(reply.nextText());
    }

    @Test
    void rankZeroHearsOfAFailureThatCameBeforeItReachedItsOwnCoordinator() throws Exception {
        PortRange port = new PortRange(jobs.port, jobs.port);
        jobs.closeLater(
                Coordinator.start(2, Jobs.security(), Registry.Hosting.RANK_ZERO, true, port, new JobListener() {}));
        String cause = fake(1).hello("0.0.9", 2).nextText();

        Packet reply = jobs.closeLater(new FakeRank(jobs.port, 0)).hello(Registry.VERSION, 2);

        assertThat(reply.kind()).isEqualTo(Kind.FAILED);
        assertThat(reply.nextText()).isEqualTo(cause);
    }

    @Test
    void theVersionOnTheWireIsTheBuilds() throws Exception {
        assertThat(Files.readString(Path.of("pom.xml")))
                .containsIgnoringWhitespaces("<artifactId>tandem</artifactId><version>" + Registry.VERSION + "<");
    }

    @Test
    void ranksThatDisagreeOnTheSizeBothSaySo() {
        Future<Membership> zero = jobs.start(jobs.plain(0, 2));

        assertThat(joinFailure(jobs.start(jobs.plain(2, 3))))
                .startsWith("rank 2 on h2 expects 3 ranks, but the job has 2")
                .isEqualTo(joinFailure(zero));
    }

    @Test
    void aSecondProcessWithTheSameRankIsRefusedAlone() throws Exception {
        List<Membership> members = jobs.form(2);

        assertThat(joinFailure(jobs.start(jobs.plain(1, 2)))).startsWith("rank 1 on h1 has already joined");
        members.get(1).reportFailure("the first");
        assertThat(soon(failureOf(members.get(0)))).endsWith("the first");
    }

    @Test
    void aMalformedMessageFromAMemberEndsTheJob() throws Exception {
        Future<Membership> zero = jobs.start(jobs.plain(0, 2));
        FakeRank one = fake(1);
        one.hello(Registry.VERSION, 2);

        one.send(Packet.of(Kind.JOIN).put(Integer.MAX_VALUE));

        assertThat(joinFailure(zero)).isEqualTo("rank 1 on fake sent the coordinator a truncated JOIN message");
    }

    private FakeRank fake(int rank) throws Exception {
        jobs.connect(jobs.port).close();
        return jobs.closeLater(new FakeRank(jobs.port, rank));
    }

    private List<Membership> formWithRankOneBehind(Relay relay) throws Exception {
        return jobs.form(
                3, rank -> rank == 1 ? jobs.plain(1, 3, "TANDEM_COORDINATOR", relay.endpoint()) : jobs.plain(rank, 3));
    }
}
