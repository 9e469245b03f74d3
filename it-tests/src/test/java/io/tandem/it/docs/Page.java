package io.tandem.it.docs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A Markdown page: its blocks of code, its headings and its links. */
record Page(Path file, String text) {
    private static final Pattern BLOCK =
            Pattern.compile("(?ms)(?:^ *<!-- ([^\n]*) -->\\s*)?^ *``` *(\\w*)[^\n]*\n(.*?)(?:^ *```|\\z)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ +(.*)$");
    private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#]*)(?:#([^)]*))?\\)");

    /**
     * The text between two fences.
     *
     * @param line the page's line on which the text starts
     * @param note the HTML comment just above the block, which readers do not see, or an empty string
     */
    record Block(Page page, int line, String note, String language, String text) {
        @Override
        public String toString() {
            return page + ":" + line;
        }
    }

    static Page read(Path file) {
        try {
            return new Page(file, Files.readString(file).replace("\r\n", "\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(found -> new Block(
                        this,
                        lineAt(text, found.start(3)),
                        found.start(1) < 0 ? "" : found.group(1),
                        found.group(2),
                        found.group(3)))
                .toList();
    }

    /** Returns the links that lead to no file or to no heading, each with its page and line. */
    List<String> deadLinks() {
        String prose = prose();
        return LINK.matcher(prose)
                .results()
                .filter(this::isDead)
                .map(link -> this + ":" + lineAt(prose, link.start()) + ": "
                        + link.group().substring(1))
                .toList();
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }

    private boolean isDead(MatchResult link) {
        Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
        boolean namesHeading = link.start(2) >= 0 && target.toString().endsWith(".md");
        return !Files.exists(target) || (namesHeading && !read(target).anchors().contains(link.group(2)));
    }

    /** Names the headings as GitHub does, which numbers those that repeat. */
    private List<String> anchors() {
        List<String> anchors = new ArrayList<>();
        Map<String, Integer> uses = new HashMap<>();
        for (MatchResult heading : HEADING.matcher(prose()).results().toList()) {
            String name = heading.group(1)
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                    .replace(' ', '-');
            int earlier = uses.merge(name, 1, Integer::sum) - 1;
            anchors.add(earlier == 0 ? name : name + "-" + earlier);
        }
        return anchors;
    }

    /** Returns the text with the lines of its blocks emptied. */
    private String prose() {
        return BLOCK.matcher(text).replaceAll(block -> block.group().replaceAll("[^\n]", ""));
    }

    private static int lineAt(String text, int offset) {
        return 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
    }
}
