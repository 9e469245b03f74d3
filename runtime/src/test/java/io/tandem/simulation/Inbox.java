package io.tandem.simulation;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;

import io.tandem.Communicator;
import io.tandem.Message;
import io.tandem.Request;
import io.tandem.Status;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * How one rank receives on one communicator: by any mix of receives, probes and cancels. It blocks only where a letter
 * is sure to end the wait. Whether each call got the right letter is for the {@link MatchingModel} to say afterwards.
 */
final class Inbox {
    private final Communicator communicator;
    private final Program program;
    private final Dice dice;
    private final List<Letter> due = new ArrayList<>();
    private final List<Receipt> receipts = new ArrayList<>();
    private final List<Receipt> pending = new ArrayList<>();

    Inbox(Communicator communicator, Program program, Dice dice) {
        this.communicator = communicator;
        this.program = program;
        this.dice = dice;
    }

    /** Returns every receive and probe, in the order of the calls. */
    List<Receipt> receipts() {
        return receipts;
    }

    void expect(Letter letter, boolean urgent) {
        due.add(letter);
        while (!program.isBrisk() && !dice.oneIn(2)) {
            fidget(dice.pick(due));
        }
        if (urgent || program.isBrisk() || dice.oneIn(6)) {
            collect(letter);
        }
    }

    void collectAll() {
        dice.shuffled(due).forEach(this::collect);
    }

    void cancelTheRest() {
        for (Receipt receipt : List.copyOf(pending)) {
            receipt.request.cancel();
            conclude(receipt);
        }
    }

    void concludeThoseDone() {
        for (Receipt receipt : List.copyOf(pending)) {
            if (receipt.request.isDone()) {
                conclude(receipt);
            }
        }
    }

    /** Makes a call that waits for no sender to get anywhere. */
    private void fidget(Letter hint) {
        Receipt receipt = anyReceiptFor(hint, true);
        switch (dice.below(8)) {
            case 0 -> communicator.iprobe(receipt.source, receipt.tag).ifPresent(found -> look(receipt, () -> found));
            case 1 -> communicator.improbe(receipt.source, receipt.tag).ifPresent(found -> claim(receipt, () -> found));
            case 2 -> communicator.session().progress();
            case 3 -> {
                if (!pending.isEmpty()) {
                    dice.pick(pending).request.cancel();
                }
            }
            default -> post(receipt);
        }
        concludeThoseDone();
    }

    /** Receives until this letter has come, judged by the count of those with its source and tag. */
    private void collect(Letter letter) {
        while (isMissing(letter)) {
            // If the sender may leave, only a call that names it is sure to end.
            boolean anySource = letter.wasSent() || !program.hasLeaver();
            List<Receipt> hopeful =
                    pending.stream().filter(receipt -> receipt.accepts(letter)).toList();
            if (hopeful.isEmpty()) {
                ask(anyReceiptFor(letter, anySource || communicator.size() == 2));
            } else if (anySource || hopeful.stream().anyMatch(receipt -> receipt.source == letter.source)) {
                awaitAnyPending();
            } else {
                post(anyReceiptFor(letter, false));
                if (pending.getLast().request.isDone() && !letter.wasSent()) {
                    // Throws if the sender has left, which the wildcards before it would never notice.
                    awaitIgnoringTruncation(pending.getLast().request);
                }
            }
            concludeThoseDone();
        }
    }

    private void awaitAnyPending() {
        if (pending.size() == 1) {
            conclude(pending.getFirst());
        } else {
            Request.awaitAny(pending.stream().map(receipt -> receipt.request).toArray(Request[]::new));
        }
    }

    private boolean isMissing(Letter letter) {
        int missing = 0;
        for (Letter other : due.subList(0, due.indexOf(letter) + 1)) {
            missing += other.source == letter.source && other.tag == letter.tag ? 1 : 0;
        }
        for (Receipt receipt : receipts) {
            boolean same = receipt.status.source() == letter.source && receipt.status.tag() == letter.tag;
            missing -= same && receipt.capacity != Receipt.ONLY_LOOKS ? 1 : 0;
        }
        return missing > 0;
    }

    private void ask(Receipt receipt) {
        switch (dice.below(5)) {
            case 0 -> look(receipt, () -> communicator.probe(receipt.source, receipt.tag));
            case 1 -> claim(receipt, () -> communicator.mprobe(receipt.source, receipt.tag));
            case 2 -> receive(new Receipt(receipt.source, receipt.tag, program.longestLetter()));
            default -> post(receipt);
        }
    }

    private void post(Receipt receipt) {
        receipt.request = communicator.irecv(receipt.span(), receipt.source, receipt.tag);
        receipts.add(receipt);
        pending.add(receipt);
    }

    private void receive(Receipt receipt) {
        record(receipt, () -> communicator.recv(receipt.span(), receipt.source, receipt.tag));
        receipt.end();
    }

    private void look(Receipt pattern, Supplier<Status> probe) {
        record(new Receipt(pattern.source, pattern.tag, Receipt.ONLY_LOOKS), probe);
    }

    private void claim(Receipt receipt, Supplier<Message> probe) {
        record(receipt, () -> {
            Message message = probe.get();
            receipt.request = message.irecv(receipt.span());
            return message.status();
        });
        conclude(receipt);
    }

    private void record(Receipt receipt, Supplier<Status> call) {
        receipts.add(receipt);
        try {
            receipt.status = call.get();
        } catch (TandemException e) {
            receipt.failure = e.reason();
            throw e;
        }
    }

    private void conclude(Receipt receipt) {
        try {
            receipt.request.await();
        } catch (TandemException e) {
            receipt.failure = e.reason();
        }
        receipt.status = receipt.request.status();
        receipt.end();
        pending.remove(receipt);
        for (Receipt other : pending) {
            other.passedOver |= receipt.isMatched()
                    && other.accepts(receipt.status.source(), receipt.status.tag())
                    && !other.request.isDone()
                    && receipts.indexOf(other) < receipts.indexOf(receipt);
        }
    }

    private Receipt anyReceiptFor(Letter letter, boolean anySource) {
        int bytes = letter.content.length;
        return new Receipt(
                anySource && dice.oneIn(3) ? ANY_SOURCE : letter.source,
                dice.oneIn(3) ? ANY_TAG : letter.tag,
                dice.oneOf(bytes, bytes, program.longestLetter(), dice.between(0, bytes)));
    }

    private static void awaitIgnoringTruncation(Request request) {
        try {
            request.await();
        } catch (TandemException e) {
            if (e.reason() != Reason.TRUNCATED) {
                throw e;
            }
        }
    }
}
