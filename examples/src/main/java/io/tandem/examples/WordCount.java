package io.tandem.examples;

import io.tandem.Communicator;
import io.tandem.Range;
import io.tandem.Session;
import io.tandem.Tandem;
import io.tandem.values.Values;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Prints the commonest words of a text in UTF-8: {@code WordCount FILE [WORDS]}. Only rank 0 needs the file. */
public final class WordCount {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+('[\\p{L}\\p{M}]+)*");

    record Share(List<String> lines) {}

    record Counts(Map<String, Long> byWord) {
        Counts plus(Counts other) {
            other.byWord.forEach((word, count) -> byWord.merge(word, count, Long::sum));
            return this;
        }
    }

    private WordCount() {}

    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            throw new IllegalArgumentException("name a text file, and optionally how many words to print");
        }
        int most = Arguments.number(args, 1, "the number of words", 10, Integer.MAX_VALUE);
        try (Session session = Tandem.open()) {
            List<String> lines = session.rank() == 0 ? Files.readAllLines(Path.of(args[0])) : List.of();
            commonest(session.world(), lines, most).forEach(System.out::println);
        } catch (CharacterCodingException e) {
            throw new IOException(args[0] + " is not in UTF-8; save it in that encoding", e);
        }
    }

    /** Counts the words in rank 0's lines. Returns a line for each of the commonest on that rank, and none elsewhere. */
    static List<String> commonest(Communicator world, List<String> lines, int most) {
        try (Values values = Values.of(world)) {
            Share mine = values.scatter(divide(lines, world.size()), Share.class, 0);
            Counts total = values.reduce(count(mine), Counts.class, Counts::plus, 0);
            return total == null
                    ? List.of()
                    : total.byWord().entrySet().stream()
                            .sorted(Map.Entry.<String, Long>comparingByValue()
                                    .reversed()
                                    .thenComparing(Map.Entry.comparingByKey()))
                            .limit(most)
                            .map(entry -> entry.getValue() + " " + entry.getKey())
                            .toList();
        }
    }

    private static List<Share> divide(List<String> lines, int ranks) {
        return IntStream.range(0, ranks)
                .mapToObj(rank -> Range.block(lines.size(), rank, ranks))
                .map(part -> new Share(lines.subList((int) part.start(), (int) part.end())))
                .toList();
    }

    private static Counts count(Share share) {
        Map<String, Long> byWord = new HashMap<>();
        for (String line : share.lines()) {
            String plain = Normalizer.normalize(line.toLowerCase(Locale.ROOT), Normalizer.Form.NFC)
                    .replace('’', '\'');
            WORD.matcher(plain).results().forEach(word -> byWord.merge(word.group(), 1L, Long::sum));
        }
        return new Counts(byWord);
    }
}
