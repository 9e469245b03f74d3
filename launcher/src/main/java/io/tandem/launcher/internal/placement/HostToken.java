package io.tandem.launcher.internal.placement;

import io.tandem.launcher.internal.LaunchException;
import java.net.Inet6Address;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code [user@]host[:slots]}, the form that hostfiles and {@code -H} share. */
final class HostToken {
    static final int MAX_SLOTS = 1_000_000;

    /** Neither part begins with a dash, which ssh would take for an option. */
    private static final Pattern FORM = Pattern.compile(
            "(?<user>\\w[\\w.@\\\\-]*@)?(?:(?<name>\\w[\\w.-]*)|\\[(?<address>[\\w:.%]+)])" + "(?::(?<slots>[^:]*))?");

    private static final Pattern BARE_IPV6 = Pattern.compile("(\\w[\\w.-]*@)?([\\w.%]*:[\\w.%]*:[\\w:.%]*)");
    private static final Pattern COUNT = Pattern.compile("[0-9]{1,9}");
    private static final int MAX_LENGTH = 320;

    private HostToken() {}

    static HostEntry parse(String token) {
        if (token.length() > MAX_LENGTH) {
            throw new LaunchException(quote(token) + " is too long for a host's name");
        }
        Matcher form = FORM.matcher(BARE_IPV6.matcher(token).matches() ? bracketed(token) : token);
        if (!form.matches() || (form.group("address") != null && !isIpv6(form.group("address")))) {
            throw new LaunchException(quote(token) + " is not a host; write NAME, NAME:SLOTS or USER@NAME");
        }
        String user = form.group("user") == null ? "" : form.group("user");
        String destination = user + (form.group("name") == null ? form.group("address") : form.group("name"));
        String slots = form.group("slots");
        return slots == null ? HostEntry.uncounted(destination) : HostEntry.of(destination, count(slots, token));
    }

    /** Reads a number of slots, which is part of {@code token}. */
    static int count(String digits, String token) {
        int count = COUNT.matcher(digits).matches() ? Integer.parseInt(digits) : -1;
        if (count < 0 || count > MAX_SLOTS) {
            throw new LaunchException(quote(token) + " needs a whole number of slots, from 0 to " + MAX_SLOTS);
        }
        return count;
    }

    /** Quotes a token for a message, in which no control character may reach the terminal. */
    static String quote(String token) {
        String shown = token.length() > MAX_LENGTH ? token.substring(0, MAX_LENGTH) + "..." : token;
        return "'" + shown.replaceAll("[\\p{Cc}\\p{Cf}]", "?") + "'";
    }

    private static String bracketed(String token) {
        int host = token.indexOf('@') + 1;
        return token.substring(0, host) + "[" + token.substring(host) + "]";
    }

    private static boolean isIpv6(String address) {
        try {
            return Inet6Address.ofLiteral(address.replaceFirst("%.*", "")) != null;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
