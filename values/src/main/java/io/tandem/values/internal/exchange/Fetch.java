package io.tandem.values.internal.exchange;

import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.TandemException;
import io.tandem.values.internal.format.Parcel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gets the rest of a letter whose head has arrived. It never waits, so whichever thread comes first can take the next step. */
final class Fetch {
    private enum Stage {
        MANIFEST,
        PARTS,
        TRAILER
    }

    private final Post post;
    private final int source;
    private final Head.Slip slip;
    private final List<Request> receives = new ArrayList<>();
    private int ended;
    private Stage stage = Stage.MANIFEST;
    private Letter letter = new Letter.Regret("the value has not arrived");

    Fetch(Post post, byte[] head, Status status) {
        this.post = post;
        source = status.source();
        slip = Head.slip(head);
        if (!slip.holdsManifest()) {
            ask(Span.of(slip.manifest()));
        }
    }

    /** Returns a request to wait for, or null once the letter is whole. Throws only when no receive has an array any more. */
    @Nullable
    Request advance() {
        while (true) {
            for (; ended < receives.size(); ended++) {
                if (!receives.get(ended).isDone()) {
                    return receives.get(ended);
                }
            }
            throwIfAnyFailed();
            if (stage == Stage.MANIFEST) {
                stage = Stage.PARTS;
                askForParts();
            } else if (stage == Stage.PARTS && slip.trailer()) {
                stage = Stage.TRAILER;
                ask(Span.EMPTY);
            } else {
                return null;
            }
        }
    }

    Letter letter() {
        return letter;
    }

    private void askForParts() {
        Parcel parcel;
        try {
            parcel = post.parts.allocate(slip.manifest());
        } catch (OutOfMemoryError e) {
            letter = new Letter.Regret(
                    "rank " + post.back.rank() + " has no room for a value of rank " + source + ": " + e);
            // The sender waits until its parts are taken.
            for (int part = 0; part < slip.manifest().length; part++) {
                ask(Span.EMPTY);
            }
            return;
        }
        letter = new Letter.Delivery(parcel);
        for (Object part : Parts.of(parcel)) {
            ask(Span.ofArray(part));
        }
    }

    private void ask(Span room) {
        receives.add(post.back.irecv(room, source, slip.tag()));
    }

    private void throwIfAnyFailed() {
        for (Request receive : receives) {
            try {
                Waits.finish(receive);
            } catch (TandemException e) {
                if (e.reason() != TandemException.Reason.TRUNCATED || letter instanceof Letter.Delivery) {
                    throw e;
                }
            }
        }
        receives.clear();
        ended = 0;
    }
}
