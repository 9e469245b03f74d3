package io.tandem.launcher.internal.placement;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tandem.launcher.internal.LaunchException;
import org.junit.jupiter.api.Tag;

/** Fuzzes when {@code JAZZER_FUZZ=1} is set, and otherwise replays the saved inputs. */
@Tag("long")
class HostfileFuzzTest {
    @FuzzTest(maxDuration = "60s")
    void anyBytesGiveHostsThatAreSafeForSshOrAOneLineRefusal(byte[] bytes) {
        try {
            for (HostEntry host : Hostfile.parse("hosts", bytes)) {
                assertThat(host.destination()).matches("[\\w:][\\w.@:%\\\\-]*");
                assertThat(host.name()).doesNotStartWith("-");
                assertThat(host.slots().orElse(0)).isBetween(0, Math.min(host.maxSlots(), HostToken.MAX_SLOTS));
            }
        } catch (LaunchException refusal) {
            assertThat(refusal.getMessage()).matches("hosts(:[0-9]+)?: \\P{Cc}+");
        }
    }
}
