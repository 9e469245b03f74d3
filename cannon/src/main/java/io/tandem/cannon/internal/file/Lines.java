package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** A text file as lines of words. Unlike {@code BufferedReader}, it refuses a line before that fills the memory. */
final class Lines implements Closeable {
    static final int MAX_LINE_LENGTH = 1 << 20;

    /** Many a whole file has no last line end. One that a full disk or a crash has cut also ends with a block. */
    static final int DISK_BLOCK_BYTES = 4096;

    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final String SPACES = " \t\f\u000b\u00a0";

    private final Path path;
    private final int maxLength;
    private final Reader reader;
    private final char[] buffer = new char[1 << 16];
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int limit;
    private boolean afterCarriageReturn;
    private long number;

    Lines(Path path) throws IOException {
        this(path, MAX_LINE_LENGTH);
    }

    Lines(Path path, int maxLength) throws IOException {
        this.path = path;
        this.maxLength = maxLength;
        reader = new InputStreamReader(Gzip.open(path), UTF_8);
    }

    /** Returns the next line as it is, or null at the end of the file. */
    @Nullable
    String nextWhole() throws IOException {
        return readLine() ? line.toString() : null;
    }

    /** Returns the words of the next line that has any, comments included, or none at the end of the file. */
    List<String> nextWithComment() throws IOException {
        return next(false);
    }

    /** Returns the words before the comment on the next line that has any, or none at the end of the file. */
    List<String> next() throws IOException {
        return next(true);
    }

    private List<String> next(boolean dropComment) throws IOException {
        List<String> words = new ArrayList<>();
        while (words.isEmpty() && readLine()) {
            int comment = dropComment ? line.indexOf("%") : -1;
            StringTokenizer tokens =
                    new StringTokenizer(line.substring(0, comment < 0 ? line.length() : comment), SPACES);
            while (tokens.hasMoreTokens()) {
                words.add(tokens.nextToken());
            }
        }
        return words;
    }

    private boolean readLine() throws IOException {
        line.setLength(0);
        number++;
        while (position < limit || refill()) {
            char c = buffer[position++];
            boolean endsCrLf = c == '\n' && afterCarriageReturn;
            afterCarriageReturn = c == '\r';
            if (endsCrLf || (c == BYTE_ORDER_MARK && line.isEmpty())) {
                continue;
            }
            if (c == '\n' || c == '\r') {
                return true;
            }
            if (line.length() == maxLength) {
                throw error("it is longer than the limit of " + maxLength + " characters");
            }
            line.append(c);
        }
        return !line.isEmpty();
    }

    /** Refuses a file that seems to have been cut inside the last word of the line last read. */
    void requireWhole(String lastWord) throws IOException {
        if (endsInsideWord() && Files.size(path) % DISK_BLOCK_BYTES == 0 && !Gzip.compresses(path)) {
            throw error("the file ends at " + quote(lastWord)
                    + " without a line end, so it may have been cut short; if it is whole, add one");
        }
    }

    private boolean endsInsideWord() {
        return limit < 0
                && !line.isEmpty()
                && line.indexOf("%") < 0
                && SPACES.indexOf(line.charAt(line.length() - 1)) < 0;
    }

    private boolean refill() throws IOException {
        position = 0;
        limit = reader.read(buffer);
        return limit > 0;
    }

    /** Returns a fault of the line last read. */
    FormatException error(String cause) {
        return new FormatException("line " + number + ": " + cause);
    }

    /** Returns a fault that quotes the line last read. */
    FormatException expected(String what) {
        return error("expected " + what + ", but found " + quote(line.toString().strip()));
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
