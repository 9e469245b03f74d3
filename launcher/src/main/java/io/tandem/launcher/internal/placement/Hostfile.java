package io.tandem.launcher.internal.placement;

import static io.tandem.launcher.internal.placement.HostToken.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads hostfiles in the forms of Open MPI, MPICH and PBS. */
final class Hostfile {
    static final int MAX_BYTES = 16 << 20;
    static final int MAX_LINE_LENGTH = 4096;

    /** A word, or a setting with the spaces round its equals sign. */
    private static final Pattern TOKEN = Pattern.compile("(?=\\H)[^\\h=]*+\\h*+=\\h*+\\H*+|\\H++");

    private static final Pattern EDGE_SPACE = Pattern.compile("^\\h++|\\h++$");

    private Hostfile() {}

    /** Returns one entry for each line that names a host. */
    static List<HostEntry> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return parse(file.toString(), in.readNBytes(MAX_BYTES + 1));
        } catch (IOException e) {
            throw new LaunchException("cannot read the hostfile " + file, e);
        }
    }

    static List<HostEntry> parse(String file, byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new LaunchException(file + ": a hostfile may have at most " + (MAX_BYTES >> 20) + " MiB");
        }
        // Files that were joined together have a byte-order mark in the middle too.
        Iterator<String> lines =
                new String(bytes, UTF_8).replace("\uFEFF", "").lines().iterator();
        List<HostEntry> entries = new ArrayList<>();
        for (int number = 1; lines.hasNext(); number++) {
            try {
                List<String> tokens = tokens(lines.next());
                if (!tokens.isEmpty()) {
                    entries.add(entry(tokens));
                }
            } catch (LaunchException e) {
                throw new LaunchException(file + ":" + number + ": " + e.getMessage());
            }
        }
        if (entries.isEmpty()) {
            throw new LaunchException(file + ": the hostfile names no host");
        }
        return entries;
    }

    private static List<String> tokens(String line) {
        if (line.indexOf('\0') >= 0) {
            throw new LaunchException("this is UTF-16 or not text at all; save the hostfile as UTF-8");
        }
        String content = line.split("#", 2)[0];
        if (content.length() > MAX_LINE_LENGTH) {
            throw new LaunchException("a line may have at most " + MAX_LINE_LENGTH + " characters");
        }
        return TOKEN.matcher(content).results().map(MatchResult::group).toList();
    }

    private static HostEntry entry(List<String> tokens) {
        HostEntry host = HostToken.parse(tokens.getFirst());
        OptionalInt slots = host.slots();
        OptionalInt maxSlots = OptionalInt.empty();
        for (String token : tokens.subList(1, tokens.size())) {
            String[] setting = token.split("=", 2);
            String key = setting.length == 2 ? trim(setting[0]).toLowerCase(Locale.ROOT) : "";
            switch (key) {
                case "slots", "count", "cpu" -> slots = once(slots, setting[1], token);
                case "max_slots", "max-slots" -> maxSlots = once(maxSlots, setting[1], token);
                default ->
                    throw new LaunchException(
                            quote(token) + " is neither slots=N nor max_slots=N, and a line names only one host");
            }
            if (slots.orElse(0) > maxSlots.orElse(HostEntry.UNLIMITED)) {
                throw new LaunchException(quote(token) + " leaves slots above max_slots");
            }
        }
        return new HostEntry(
                host.destination(), slots.isPresent() ? slots : maxSlots, maxSlots.orElse(HostEntry.UNLIMITED));
    }

    private static OptionalInt once(OptionalInt earlier, String value, String token) {
        if (earlier.isPresent()) {
            throw new LaunchException(quote(token) + " gives a count that this line has given already");
        }
        return OptionalInt.of(HostToken.count(trim(value), token));
    }

    private static String trim(String text) {
        return EDGE_SPACE.matcher(text).replaceAll("");
    }
}
