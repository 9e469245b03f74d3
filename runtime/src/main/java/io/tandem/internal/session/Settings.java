package io.tandem.internal.session;

import io.tandem.ProgressPolicy;
import io.tandem.Transport;
import io.tandem.collectives.internal.Algorithms;
import io.tandem.internal.job.Job;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a session is opened with, checked.
 *
 * @param variables all of them, including those that say which job to join
 */
public record Settings(
        Map<String, String> variables,
        Transport transport,
        ProgressPolicy progress,
        long poolLimit,
        Algorithms algorithms) {
    private static final long DEFAULT_POOL_LIMIT = 1L << 30;
    private static final long LARGEST_POOL_LIMIT = 1L << 40;
    private static final String SIZE_SUFFIXES = "kmgt";

    /** Reads the variables. A transport or policy that is given replaces its variable. */
    public static Settings of(
            Map<String, String> variables, @Nullable Transport transport, @Nullable ProgressPolicy progress) {
        hangReportOf(variables); // A malformed value must be refused before other ranks wait for this one.
        Map<String, String> all = new HashMap<>(variables);
        if (transport != null) {
            all.put("TANDEM_TRANSPORT", transport.name());
        }
        return new Settings(
                Map.copyOf(all),
                transport != null ? transport : transportOf(variables),
                progress != null ? progress : progressOf(variables),
                poolLimitOf(variables),
                Algorithms.choosing(valueOf(variables, "TANDEM_ALGORITHMS")));
    }

    boolean survives() {
        return Job.survives(variables);
    }

    @Nullable
    Duration hangReportAfter() {
        return hangReportOf(variables);
    }

    /** Returns a variable's value in lower case, or an empty string. */
    String valueOf(String name) {
        return valueOf(variables, name);
    }

    private static Transport transportOf(Map<String, String> variables) {
        return switch (valueOf(variables, "TANDEM_TRANSPORT")) {
            case "", "auto" -> Transport.AUTO;
            case "shm" -> Transport.SHM;
            case "tcp" -> Transport.TCP;
            case "ucx" -> Transport.UCX;
            default -> throw refusal(variables, "TANDEM_TRANSPORT", "auto, shm, tcp or ucx");
        };
    }

    private static ProgressPolicy progressOf(Map<String, String> variables) {
        return switch (valueOf(variables, "TANDEM_PROGRESS")) {
            case "", "async" -> ProgressPolicy.async();
            case "caller" -> ProgressPolicy.caller();
            case "dedicated" -> dedicatedOf(variables);
            default -> throw refusal(variables, "TANDEM_PROGRESS", "caller, dedicated or async");
        };
    }

    private static ProgressPolicy dedicatedOf(Map<String, String> variables) {
        String core = valueOf(variables, "TANDEM_PROGRESS_CORE");
        try {
            return core.isEmpty() ? ProgressPolicy.dedicated() : ProgressPolicy.dedicated(Integer.parseInt(core));
        } catch (NumberFormatException _) {
            throw refusal(variables, "TANDEM_PROGRESS_CORE", "the number of a core");
        }
    }

    private static @Nullable Duration hangReportOf(Map<String, String> variables) {
        String text = valueOf(variables, "TANDEM_HANG_REPORT");
        if (text.isEmpty()) {
            return null;
        }
        double seconds = text.matches("[0-9]{0,9}\\.?[0-9]+") ? Double.parseDouble(text) : 0;
        if (seconds <= 0 || seconds >= 1e9) {
            throw refusal(variables, "TANDEM_HANG_REPORT", "a positive number of seconds, such as 60 or 2.5");
        }
        return Duration.ofMillis((long) Math.ceil(seconds * 1000));
    }

    private static long poolLimitOf(Map<String, String> variables) {
        String text = valueOf(variables, "TANDEM_POOL_LIMIT");
        if (text.isEmpty()) {
            return DEFAULT_POOL_LIMIT;
        }
        int shift = 10 * (SIZE_SUFFIXES.indexOf(text.charAt(text.length() - 1)) + 1);
        long number;
        try {
            number = Long.parseLong(shift == 0 ? text : text.substring(0, text.length() - 1));
        } catch (NumberFormatException _) {
            number = -1;
        }
        if (number < 0 || number > LARGEST_POOL_LIMIT >> shift) {
            throw refusal(variables, "TANDEM_POOL_LIMIT", "a size from 0 to 1t, such as 1048576, 512m or 4g");
        }
        return number << shift;
    }

    private static String valueOf(Map<String, String> variables, String name) {
        return variables.getOrDefault(name, "").strip().toLowerCase(Locale.ROOT);
    }

    private static IllegalArgumentException refusal(Map<String, String> variables, String name, String allowed) {
        return new IllegalArgumentException(name + " is '" + variables.get(name) + "', but must be " + allowed);
    }
}
