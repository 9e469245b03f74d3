package io.tandem.internal.job.environment;

import org.jspecify.annotations.Nullable;

/** The ports that a listener may use. */
public record PortRange(int first, int last) {
    public static final int MAX_PORT = 65_535;

    /** Lets the kernel choose. */
    public static final PortRange ANY = new PortRange(0, 0);

    public static PortRange parse(@Nullable String text) {
        if (text == null) {
            return ANY;
        }
        int dash = text.indexOf('-');
        int first = Variables.wholeNumber(dash < 0 ? text : text.substring(0, dash));
        int last = Variables.wholeNumber(text.substring(dash + 1));
        if (first < 1 || last < first || last > MAX_PORT) {
            throw Variables.malformed("TANDEM_PORT_RANGE", text, "FIRST-LAST, rising, within 1-" + MAX_PORT);
        }
        return new PortRange(first, last);
    }

    public String describeTaken() {
        return first == last
                ? "port " + first + " is not free"
                : "no port in " + first + "-" + last + " is free; the range needs one for each rank on a host, and one"
                        + " for the coordinator";
    }
}
