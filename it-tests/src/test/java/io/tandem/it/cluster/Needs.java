package io.tandem.it.cluster;

import io.tandem.it.support.Command;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips a test class on a machine that lacks what it needs, and says so. */
final class Needs {
    private Needs() {}

    static ConditionEvaluationResult check(ExtensionContext context, String shellTest, String inWords) {
        if (context.getTestMethod().isPresent()
                || Command.of("bash", "-c", shellTest).run().exitCode() == 0) {
            return ConditionEvaluationResult.enabled(null);
        }
        String reason = "Skipping " + context.getDisplayName() + ", which needs " + inWords + "; .ci/run provides them";
        System.out.println(reason);
        return ConditionEvaluationResult.disabled(reason);
    }
}
