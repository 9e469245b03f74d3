package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;

import java.math.BigDecimal;
import java.util.Locale;

/** Numbers as C, Fortran and Python print them. */
final class MarketNumbers {
    /** BigDecimal takes quadratic time to parse. */
    private static final int MAX_INDEX_LENGTH = 64;

    private MarketNumbers() {}

    static long count(String word, Lines lines) throws FormatException {
        long count;
        try {
            count = word.indexOf('.') < 0 ? Long.parseLong(word) : wholeDecimal(word);
        } catch (NumberFormatException | ArithmeticException e) {
            count = -1;
        }
        if (count < 0) {
            throw lines.error(quote(word) + " is not a whole number from 0 to " + Long.MAX_VALUE + ", written in full");
        }
        return count;
    }

    /**
     * {@code numpy.savetxt} prints indices as it prints values, as in {@code 1.200e+01}. Returns -1 for one such as
     * {@code 1.2e+02}, which may have lost digits.
     */
    private static long wholeDecimal(String word) {
        if (word.length() > MAX_INDEX_LENGTH) {
            return -1;
        }
        BigDecimal number = new BigDecimal(word);
        return number.scale() < 0 ? -1 : number.longValueExact();
    }

    static double value(String word, Lines lines) throws FormatException {
        try {
            return parse(word);
        } catch (NumberFormatException e) {
            FormatException fault = lines.error(quote(word) + " is not a number"
                    + (word.contains(",") ? "; use a decimal point, and spaces between numbers" : ""));
            fault.initCause(e);
            throw fault;
        }
    }

    /** Throws {@link NumberFormatException} if the word is no number. */
    static double parse(String word) {
        if (isDecimal(word)) {
            return Double.parseDouble(word.replace('D', 'e').replace('d', 'e'));
        }
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan", "+nan", "-nan" -> Double.NaN;
            default -> throw new NumberFormatException();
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
