package io.tandem.simulation;

import io.tandem.TandemException.Reason;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * MPI's rule of order, for one rank and communicator. Which source a wildcard picks is up to the network. But given the
 * source, each call gets the oldest letter that it accepts and that no earlier call has taken.
 */
final class MatchingModel {
    private final List<Letter> untaken;
    private final int rank;
    private final boolean linkWasCut;

    /** Takes the letters that were sent to the rank, in the order of sending. */
    MatchingModel(List<Letter> sent, int rank, boolean linkWasCut) {
        this.untaken = new ArrayList<>(sent);
        this.rank = rank;
        this.linkWasCut = linkWasCut;
    }

    void check(Receipt receipt) {
        require(receipt.request == null || receipt.request.isDone(), receipt, "was still pending after close");
        require(!receipt.wasWrittenAfterItsEnd(), receipt, "had its buffer written afterwards");
        if (receipt.isMatched()) {
            checkMatched(receipt);
        } else if (!linkWasCut) {
            checkUnmatched(receipt);
        }
    }

    void checkNoneIsLeft() {
        if (!untaken.isEmpty()) {
            throw new AssertionError("these were never received: " + untaken);
        }
    }

    private void checkUnmatched(Receipt receipt) {
        require(!receipt.passedOver, receipt, "lost a message to a later receive");
        require(receipt.status.cancelled() || receipt.failure != null, receipt, "got nothing");
        require(receipt.failure != Reason.JOB_FAILED, receipt, "failed in a sound job");
        if (receipt.failure == Reason.PEER_CLOSED) {
            boolean lost = untaken.stream().anyMatch(letter -> letter.source != rank && receipt.accepts(letter));
            require(!lost, receipt, "missed a message that was sent before its sender closed");
        }
    }

    private void checkMatched(Receipt receipt) {
        Letter letter = untaken.stream()
                .filter(each -> each.source == receipt.status.source() && receipt.accepts(each))
                .findFirst()
                .orElseThrow(() -> new AssertionError(receipt + " got a message that nobody sent"));
        if (receipt.status.tag() != letter.tag || receipt.status.bytes() != letter.content.length) {
            throw new AssertionError(receipt + " should have got the " + letter);
        }
        if (receipt.capacity == Receipt.ONLY_LOOKS) {
            return;
        }
        untaken.remove(letter);
        if (linkWasCut && receipt.failure != null) {
            return;
        }
        Reason failure = letter.content.length > receipt.capacity ? Reason.TRUNCATED : null;
        require(receipt.failure == failure, receipt, failure == null ? "should have succeeded" : "was too short");
        byte[] expected = new byte[receipt.content.length];
        System.arraycopy(letter.content, 0, expected, 0, Math.min(letter.content.length, receipt.capacity));
        int wrong = Arrays.mismatch(receipt.content, expected);
        if (wrong >= 0) {
            throw new AssertionError(receipt + " differs at byte " + wrong + " from the " + letter);
        }
    }

    private static void require(boolean holds, Receipt receipt, String otherwise) {
        if (!holds) {
            throw new AssertionError(receipt + " " + otherwise);
        }
    }
}
