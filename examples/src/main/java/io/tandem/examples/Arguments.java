package io.tandem.examples;

/** Reads the examples' command lines. */
final class Arguments {
    private Arguments() {}

    /** Returns the number from 1 to {@code most} at {@code index}, or {@code fallback} if the line ends before it. */
    static int number(String[] args, int index, String name, int fallback, int most) {
        if (index >= args.length) {
            return fallback;
        }
        long value = args[index].matches("[0-9]{1,18}") ? Long.parseLong(args[index]) : 0;
        if (value < 1 || value > most) {
            throw new IllegalArgumentException(
                    name + " must be a whole number from 1 to " + most + ", not '" + args[index] + "'");
        }
        return (int) value;
    }
}
