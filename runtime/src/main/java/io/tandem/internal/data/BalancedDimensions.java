package io.tandem.internal.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Factors a rank count into the sides of a grid. The largest side is as small as it can be, then the next, and so on. */
public final class BalancedDimensions {
    private BalancedDimensions() {}

    /** Returns a copy of {@code fixed} with its zeros replaced, in descending order, so that its product is {@code ranks}. */
    public static int[] fill(int ranks, int[] fixed) {
        if (ranks < 1) {
            throw impossible(ranks, fixed);
        }
        int rest = ranks;
        for (int size : fixed) {
            if (size < 0 || (size > 0 && rest % size != 0)) {
                throw impossible(ranks, fixed);
            }
            rest /= Math.max(size, 1);
        }
        int[] free = IntStream.range(0, fixed.length).filter(i -> fixed[i] == 0).toArray();
        int[] sides = new int[free.length];
        if (!factor(rest, divisors(rest), sides, 0)) {
            throw impossible(ranks, fixed);
        }
        int[] dimensions = fixed.clone();
        for (int i = 0; i < free.length; i++) {
            dimensions[free[i]] = sides[i];
        }
        return dimensions;
    }

    private static boolean factor(int rest, int[] divisors, int[] sides, int next) {
        if (rest == 1) {
            Arrays.fill(sides, next, sides.length, 1);
            return true;
        }
        int largest = next == 0 ? rest : sides[next - 1];
        for (int side : divisors) {
            if (side <= largest && rest % side == 0 && Math.pow(side, sides.length - next) >= rest) {
                sides[next] = side;
                if (factor(rest / side, divisors, sides, next + 1)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static int[] divisors(int number) {
        return IntStream.rangeClosed(1, (int) Math.sqrt(number))
                .filter(divisor -> number % divisor == 0)
                .flatMap(divisor -> IntStream.of(divisor, number / divisor))
                .sorted()
                .toArray();
    }

    private static IllegalArgumentException impossible(int ranks, int[] fixed) {
        return new IllegalArgumentException("no grid of %d ranks has the dimensions %s, where 0 is any size"
                .formatted(ranks, Arrays.toString(fixed)));
    }
}
