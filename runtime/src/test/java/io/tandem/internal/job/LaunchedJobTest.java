package io.tandem.internal.job;

import static io.tandem.internal.job.Jobs.assertAllPairsConnected;
import static io.tandem.internal.job.Jobs.joinFailure;
import static io.tandem.internal.job.Jobs.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.tandem.TandemException;
import io.tandem.internal.job.coordinator.Coordinator;
import io.tandem.internal.job.coordinator.Registry;
import io.tandem.internal.job.environment.PortRange;
import io.tandem.internal.launch.Tie;
import io.tandem.internal.news.JobFailure;
import io.tandem.internal.news.JobListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The test plays the launcher of three ranks, and their wrappers. */
class LaunchedJobTest implements JobListener {
    @RegisterExtension
    final Jobs jobs = new Jobs();

    private final List<Tie> ties = new ArrayList<>();
    private final List<CompletableFuture<String>> halted = new ArrayList<>();
    private final List<byte[]> told = new CopyOnWriteArrayList<>();
    private final CompletableFuture<JobFailure> failure = new CompletableFuture<>();
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private final CompletableFuture<Integer> firstJoined = new CompletableFuture<>();
    private final CompletableFuture<Integer> firstClosed = new CompletableFuture<>();
    private Coordinator coordinator;

    @BeforeEach
    void launch() {
        coordinator = jobs.closeLater(
                Coordinator.start(3, Jobs.security(), Registry.Hosting.LAUNCHER, true, PortRange.ANY, this));
        for (int rank = 0; rank < 3; rank++) {
            halted.add(new CompletableFuture<>());
            ties.add(jobs.closeLater(Tie.open(variables(rank), halted.getLast()::complete)));
        }
    }

    @Test
    void aProgramNeedNotOpenASession() throws Exception {
        exitAll();

        assertThat(soon(finished)).isTrue();
        assertThat(failure).isNotDone();
        assertThat(halted).noneMatch(Future::isDone);
    }

    @Test
    void sessionsFollowAndOverlapEachOtherOnTheWrappersLifeline() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        List<String> jobIds = new ArrayList<>();
        List<Membership> throughout = form();
        for (int session = 0; session < 2; session++) {
            List<Membership> members = form();
            assertAllPairsConnected(members);
            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(Lifeline.class::isInstance)
                    .isSubsetOf(before);
            jobIds.add(members.getFirst().jobId());
            members.forEach(Membership::leave);
        }
        assertAllPairsConnected(throughout);
        throughout.forEach(Membership::leave);
        exitAll();

        assertThat(soon(finished)).isTrue();
        assertThat(jobIds).containsExactly(coordinator.jobId() + "-2", coordinator.jobId() + "-3");
    }

    @Test
    void aRankThatExitsWithoutJoiningEndsTheWait() throws Exception {
        Future<Membership> zero = jobs.start(variables(0));
        soon(firstJoined);
        exit(1, 0, "exited");

        assertThat(joinFailure(zero))
                .isEqualTo("rank 1 on h1 exited without opening the session for which rank 0 waited");
    }

    @Test
    void nobodyWaitsForARankThatHasAlreadyExited() {
        exit(1, 0, "exited");

        assertThat(joinFailure(jobs.start(variables(2)))).startsWith("rank 1 on h1 exited without opening");
    }

    @Test
    void exitingWithoutClosingIsAFailure() throws Exception {
        form();
        exit(1, 0, "exited");

        assertThat(soon(failure)).isEqualTo(new JobFailure(1, "rank 1 on h1 exited without closing its session", 1));
    }

    @Test
    void newsOfAnExitMayOvertakeTheRanksLastMessages() throws Exception {
        List<Membership> members = form();
        for (int rank = 0; rank < 3; rank++) {
            coordinator.rankExited(rank, "h" + rank, 0, "exited");
        }
        soon(coordinator.ask("has the news arrived?", Duration.ofSeconds(30)));
        members.forEach(Membership::leave);
        ties.forEach(Tie::close);

        assertThat(soon(finished)).isTrue();
    }

    @Test
    void aKilledRankIsNamedWithTheLaunchersCauseAndAllOthersHalt() throws Exception {
        List<Membership> members = form();
        members.get(0).reportLost(2, "Connection reset");
        exit(2, 137, "was killed by signal 9");

        assertThat(soon(failure)).isEqualTo(new JobFailure(2, "rank 2 on h2 was killed by signal 9", 137));
        assertThat(soon(halted.get(1))).isEqualTo("rank 2 on h2 was killed by signal 9");
    }

    @Test
    void aRankThatThrowsInsideTryWithResourcesIsBlamedBeforeItsPeers() throws Exception {
        List<Membership> members = form();
        members.get(1).leave();
        soon(firstClosed);
        TandemException followOn = new TandemException(TandemException.Reason.PEER_CLOSED, "rank 1 has closed");
        ties.get(0).fail(new IllegalStateException(followOn), "threw a follow-on error");
        exit(0, 1, "exited with code 1");
        exit(2, 5, "exited with code 5");
        ties.get(1).fail(new ArithmeticException(), "threw the real cause");

        assertThat(soon(failure)).isEqualTo(new JobFailure(1, "rank 1 on h1 threw the real cause", 1));
    }

    @Test
    void aFollowOnErrorIsTheCauseIfNoOtherComes() throws Exception {
        form().get(1).leave();
        exit(1, 0, "exited");
        ties.get(0).fail(new TandemException(TandemException.Reason.PEER_CLOSED, ""), "threw: rank 1 has closed");
        exit(0, 1, "exited with code 1");

        assertThat(soon(failure).message()).isEqualTo("rank 0 on h0 threw: rank 1 has closed");
    }

    @Test
    void abortCarriesItsExitCodeAndNeverReturns() throws Exception {
        Membership two = form().get(2);
        Thread aborting = Thread.ofVirtual().start(() -> two.abort(42, false));

        assertThat(soon(failure)).isEqualTo(new JobFailure(2, "rank 2 on h2 aborted the job with exit code 42", 42));
        soon(halted.get(2));
        aborting.interrupt();
        assertThat(aborting.join(Duration.ofMillis(50))).isFalse();
    }

    @Test
    void ranksHaltWhenTheLauncherEnds() throws Exception {
        coordinator.close();

        assertThat(soon(halted.get(0))).isEqualTo("the launcher at 127.0.0.1:" + coordinator.port() + " has ended");
        assertThatThrownBy(() -> Tie.open(variables(0), cause -> {})).hasMessageContaining("--port-range");
    }

    @Test
    void aRankThatStartsAfterTheFailureIsToldOfIt() throws Exception {
        coordinator.fail("time is up", 124);

        assertThat(soon(failure)).isEqualTo(new JobFailure(JobFailure.NO_RANK, "time is up", 124));
        List<String> heard = new ArrayList<>();
        assertThatThrownBy(() -> Tie.open(variables(0), heard::add)).hasMessage("time is up");
        assertThat(heard).containsExactly("time is up");
    }

    @Test
    void aQuestionGetsTheAnswersThatComeInTime() throws Exception {
        List<Membership> members = form();
        members.get(0).onQuestion(question -> "my " + question);
        assertThat(soon(coordinator.ask("hang-report", Duration.ofHours(1))))
                .containsExactly(entry(0, "my hang-report"));

        CompletableFuture<String> tooLate = new CompletableFuture<>();
        members.get(0).onQuestion(question -> tooLate.join());
        assertThat(soon(coordinator.ask("hang-report", Duration.ofMillis(50)))).isEmpty();
        tooLate.complete("late");
        members.get(0).onQuestion(question -> question);
        assertThat(soon(coordinator.ask("next", Duration.ofHours(1)))).containsExactly(entry(0, "next"));
    }

    @Test
    void allThatARankTellsArrivesBeforeTheJobFinishes() throws Exception {
        List<Membership> members = form();
        byte[] piece = new byte[Membership.MAX_TOLD_BYTES];
        new Random(1).nextBytes(piece);
        for (int i = 0; i < 12; i++) {
            members.get(1).tell("trace", piece);
        }
        assertThatThrownBy(() -> members.get(1).tell("trace", new byte[piece.length + 1]))
                .isInstanceOf(IllegalArgumentException.class);
        members.forEach(Membership::leave);
        exitAll();

        soon(finished);
        assertThat(told).hasSize(12).allMatch(data -> Arrays.equals(data, piece));
    }

    @Test
    void aLaunchedRankMayHostAnotherJobFromCode() throws Exception {
        String launcher = variables(0).get("TANDEM_LAUNCHER");

        assertAllPairsConnected(jobs.form(2, rank -> jobs.plain(rank, 2, "TANDEM_LAUNCHER", launcher)));
    }

    private Map<String, String> variables(int rank) {
        return Jobs.with(coordinator.variablesFor(rank, "127.0.0.1"), "TANDEM_HOST", "h" + rank);
    }

    private List<Membership> form() throws Exception {
        return jobs.form(3, this::variables);
    }

    private void exit(int rank, int code, String how) {
        ties.get(rank).close();
        coordinator.rankExited(rank, "h" + rank, code, how);
    }

    private void exitAll() {
        for (int rank = 0; rank < 3; rank++) {
            exit(rank, 0, "exited");
        }
    }

    @Override
    public void joined(int rank) {
        firstJoined.complete(rank);
    }

    @Override
    public void closed(int rank) {
        firstClosed.complete(rank);
    }

    @Override
    public void told(int rank, String topic, byte[] data) {
        told.add(data);
    }

    @Override
    public void failed(JobFailure first) {
        failure.complete(first);
    }

    @Override
    public void finished() {
        finished.complete(true);
    }
}
