package io.tandem.bench.internal.cli;

import io.tandem.bench.internal.Sizes;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a size such as {@code 4096}, {@code 64k} or {@code 4MiB}. */
final class ByteSize implements ITypeConverter<Long> {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,10}) ?(?:([kmg])(?:ib?)?|b?)");

    @Override
    public Long convert(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (size.matches()) {
            int shift = size.group(2) == null ? 0 : 10 * (1 + "kmg".indexOf(size.group(2)));
            long number = Long.parseLong(size.group(1));
            if (number >= 1 && number <= Sizes.LIMIT >> shift) {
                return number << shift;
            }
        }
        throw new TypeConversionException(
                "'" + text + "' is not a size from 1 to 1g, such as 4096, 64k or 4m, where k is 1024");
    }
}
