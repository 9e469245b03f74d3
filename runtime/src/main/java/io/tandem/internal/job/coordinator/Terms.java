package io.tandem.internal.job.coordinator;

import io.tandem.internal.job.link.JoinSettings;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.news.JobFailure;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The settings on which all ranks of a job must agree, as the bits of a number. */
public final class Terms {
    private static final int TRUSTS = 1;
    private static final int SURVIVES = 2;
    private static final int LINKS_FEW = 4;
    private static final int LINKS_NO_NEIGHBORS = 8;

    private Terms() {}

    public static int of(JoinSettings settings) {
        int links =
                settings.linksAllOf(settings.size()) ? 0 : LINKS_FEW | (settings.onlyTcp() ? LINKS_NO_NEIGHBORS : 0);
        return (settings.security().trustsNetwork ? TRUSTS : 0) | (settings.survives() ? SURVIVES : 0) | links;
    }

    public static boolean survives(int terms) {
        return (terms & SURVIVES) != 0;
    }

    /** Says how two applicants differ, if they do. */
    static @Nullable JobFailure conflict(Seat one, Seat other) {
        int own = Objects.requireNonNull(one.application).terms();
        int term = Integer.lowestOneBit(
                own ^ Objects.requireNonNull(other.application).terms());
        Seat with = (own & term) != 0 ? one : other;
        String without = ((own & term) != 0 ? other : one).name();
        return switch (term) {
            case 0 -> null;
            case TRUSTS ->
                with.failure(
                        "trusts the network, but " + without + " wants encryption; set " + Security.TRUSTED
                                + "=1 for all ranks or for none",
                        1);
            case SURVIVES ->
                with.failure(
                        "is to survive deaths, but " + without + " is not; set " + JoinSettings.SURVIVE
                                + "=1 for all ranks or for none",
                        1);
            default ->
                with.failure(
                        "and " + without + " differ in " + JoinSettings.LINK_ALL_UP_TO
                                + " or TANDEM_TRANSPORT; give all ranks the same",
                        1);
        };
    }
}
