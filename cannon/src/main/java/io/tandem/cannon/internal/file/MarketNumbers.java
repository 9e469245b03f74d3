package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;

import java.util.Locale;

/** Numbers as C, Fortran and Python print them. */
final class MarketNumbers {
    private MarketNumbers() {}

    static long count(String word, Lines lines) throws FormatException {
        try {
            long count = Long.parseLong(word);
            if (count >= 0) {
                return count;
            }
        } catch (NumberFormatException e) {
            // Refused below, like a negative number.
        }
        throw lines.error(quote(word) + " is not a whole number from 0 to " + Long.MAX_VALUE);
    }

    static double value(String word, Lines lines) throws FormatException {
        if (isDecimal(word)) {
            try {
                return Double.parseDouble(word.replace('D', 'e').replace('d', 'e'));
            } catch (NumberFormatException e) {
                // Refused below, like any other word.
            }
        }
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan", "+nan", "-nan" -> Double.NaN;
            default ->
                throw lines.error(quote(word) + " is not a number"
                        + (word.contains(",") ? "; use a decimal point, and spaces between numbers" : ""));
        };
    }

    /** Keeps out what only Java would take, such as {@code 1f}. */
    private static boolean isDecimal(String word) {
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if ((c < '0' || c > '9') && "+-.eEdD".indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }
}
