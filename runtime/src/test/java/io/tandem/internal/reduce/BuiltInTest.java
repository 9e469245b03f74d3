package io.tandem.internal.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tandem.ElementType;
import io.tandem.Span;
import io.tandem.internal.data.MemorySpan;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every predefined reduction on every type, against arithmetic on one boxed element at a time. */
class BuiltInTest {
    /** More than two of the reducer's chunks, and no whole number of them. */
    private static final int VECTOR_BYTES = 16_000;

    private final Reducer reducer = new Reducer();

    @ParameterizedTest
    @EnumSource
    void eachReductionGivesTheReferenceResultOrIsRefused(ElementType type) {
        Random random = new Random(1);
        List<List<Number>> left = randomVector(type, random);
        List<List<Number>> right = randomVector(type, random);
        for (BuiltIn reduction : BuiltIn.values()) {
            MemorySpan leftSpan = span(type, encode(type, left));
            BinaryOperator<List<Number>> reference = reference(reduction, type);
            if (reference == null) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> Reductions.check(reduction, leftSpan))
                        .withMessage(reduction + " is not defined for " + type);
                continue;
            }
            List<List<Number>> expected = new ArrayList<>();
            for (int i = 0; i < left.size(); i++) {
                expected.add(reference.apply(left.get(i), right.get(i)));
            }
            byte[] result = new byte[(int) leftSpan.byteSize()];
            MemorySpan rightSpan = span(type, encode(type, right));
            long cut = 7 * Reductions.elementBytes(reduction, leftSpan);

            Reductions.check(reduction, leftSpan);
            reducer.reduce(reduction, leftSpan.layout(), leftSpan, 0, rightSpan, 0, span(type, result), 0, cut);
            reducer.reduce(
                    reduction,
                    leftSpan.layout(),
                    leftSpan,
                    cut,
                    rightSpan,
                    cut,
                    span(type, result),
                    cut,
                    result.length - cut);

            assertThat(result).as("%s of %s", reduction, type).isEqualTo(encode(type, expected));
        }
    }

    @Test
    void aCodeNamesItsReductionAndNoneIsTheUsers() {
        for (BuiltIn reduction : BuiltIn.values()) {
            assertThat(Reductions.builtIn(Reductions.code(reduction))).isSameAs(reduction);
        }
        assertThatIllegalArgumentException().isThrownBy(() -> Reductions.builtIn(Reductions.USER_CODE));
    }

    /** Returns null where MPI does not define the reduction. */
    private static BinaryOperator<List<Number>> reference(BuiltIn reduction, ElementType type) {
        if (reduction == BuiltIn.REPLACE || reduction == BuiltIn.KEEP) {
            return (left, right) -> reduction == BuiltIn.KEEP ? left : right;
        }
        if (type.name().endsWith("COMPLEX")) {
            return ofComplexNumbers(reduction);
        }
        if (parts(type).size() == 2) {
            return ofPairs(reduction);
        }
        boolean undefined = type == ElementType.BOOLEAN && !reduction.name().startsWith("LOGICAL");
        BinaryOperator<Number> scalar = isFloating(type) ? ofReals(reduction) : ofIntegers(reduction);
        return undefined || scalar == null ? null : (left, right) -> List.of(scalar.apply(left.get(0), right.get(0)));
    }

    private static BinaryOperator<Number> ofIntegers(BuiltIn reduction) {
        return switch (reduction) {
            case SUM -> (a, b) -> a.longValue() + b.longValue();
            case PRODUCT -> (a, b) -> a.longValue() * b.longValue();
            case MIN -> (a, b) -> a.longValue() < b.longValue() ? a : b;
            case MAX -> (a, b) -> a.longValue() > b.longValue() ? a : b;
            case LOGICAL_AND -> (a, b) -> a.longValue() != 0 && b.longValue() != 0 ? 1 : 0;
            case LOGICAL_OR -> (a, b) -> a.longValue() != 0 || b.longValue() != 0 ? 1 : 0;
            case LOGICAL_XOR -> (a, b) -> (a.longValue() != 0) != (b.longValue() != 0) ? 1 : 0;
            case BITWISE_AND -> (a, b) -> a.longValue() & b.longValue();
            case BITWISE_OR -> (a, b) -> a.longValue() | b.longValue();
            case BITWISE_XOR -> (a, b) -> a.longValue() ^ b.longValue();
            default -> null;
        };
    }

    private static BinaryOperator<Number> ofReals(BuiltIn reduction) {
        return switch (reduction) {
            case SUM -> (a, b) -> a.doubleValue() + b.doubleValue();
            case PRODUCT -> (a, b) -> a.doubleValue() * b.doubleValue();
            case MIN -> (a, b) -> a.doubleValue() < b.doubleValue() ? a : b;
            case MAX -> (a, b) -> a.doubleValue() > b.doubleValue() ? a : b;
            default -> null;
        };
    }

    private static BinaryOperator<List<Number>> ofComplexNumbers(BuiltIn reduction) {
        if (reduction != BuiltIn.SUM && reduction != BuiltIn.PRODUCT) {
            return null;
        }
        return (left, right) -> {
            double a = left.get(0).doubleValue();
            double b = left.get(1).doubleValue();
            double c = right.get(0).doubleValue();
            double d = right.get(1).doubleValue();
            return reduction == BuiltIn.SUM ? List.of(a + c, b + d) : List.of(a * c - b * d, a * d + b * c);
        };
    }

    private static BinaryOperator<List<Number>> ofPairs(BuiltIn reduction) {
        Comparator<List<Number>> byValue = byPart(0);
        return switch (reduction) {
            case MIN_LOCATION -> BinaryOperator.minBy(byValue.thenComparing(byPart(1)));
            case MAX_LOCATION -> BinaryOperator.minBy(byValue.reversed().thenComparing(byPart(1)));
            default -> null;
        };
    }

    private static Comparator<List<Number>> byPart(int part) {
        return Comparator.<List<Number>>comparingDouble(pair -> pair.get(part).doubleValue())
                .thenComparingLong(pair -> pair.get(part).longValue());
    }

    private static List<List<Number>> randomVector(ElementType type, Random random) {
        List<List<Number>> vector = new ArrayList<>();
        for (int i = 0; i < VECTOR_BYTES / type.byteSize(); i++) {
            vector.add(
                    parts(type).stream().map(part -> randomValue(part, random)).toList());
        }
        return vector;
    }

    /** Often zero or extreme, so that there are ties and overflows. Reals are quarters, so floats compute exactly. */
    private static Number randomValue(ElementType type, Random random) {
        if (isFloating(type)) {
            return random.nextInt(-20, 20) / 4.0;
        }
        int bits = Byte.SIZE * type.byteSize();
        long any = switch (random.nextInt(4)) {
            case 0 -> 0;
            case 1 -> Long.MIN_VALUE;
            default -> random.nextLong();
        };
        boolean unsigned = type == ElementType.UNSIGNED_BYTE || type == ElementType.CHAR;
        return unsigned ? any >>> (Long.SIZE - bits) : any >> (Long.SIZE - bits);
    }

    private static byte[] encode(ElementType type, List<List<Number>> vector) {
        ByteBuffer bytes = ByteBuffer.allocate(vector.size() * type.byteSize()).order(ByteOrder.nativeOrder());
        List<ElementType> parts = parts(type);
        for (List<Number> element : vector) {
            for (int i = 0; i < parts.size(); i++) {
                Number value = element.get(i);
                switch (parts.get(i)) {
                    case FLOAT -> bytes.putFloat(value.floatValue());
                    case DOUBLE -> bytes.putDouble(value.doubleValue());
                    case LONG -> bytes.putLong(value.longValue());
                    case INT -> bytes.putInt(value.intValue());
                    case SHORT, CHAR -> bytes.putShort(value.shortValue());
                    default -> bytes.put(value.byteValue());
                }
            }
        }
        return bytes.array();
    }

    /** Reads the parts from the type's name, and so does not depend on the runtime's own table. */
    private static List<ElementType> parts(ElementType type) {
        int split = type.name().indexOf('_');
        if (split < 0 || type == ElementType.UNSIGNED_BYTE) {
            return List.of(type);
        }
        ElementType first = ElementType.valueOf(type.name().substring(0, split));
        String second = type.name().substring(split + 1);
        return List.of(first, second.equals("COMPLEX") ? first : ElementType.valueOf(second));
    }

    private static boolean isFloating(ElementType type) {
        return type == ElementType.FLOAT || type == ElementType.DOUBLE;
    }

    private static MemorySpan span(ElementType type, byte[] bytes) {
        return MemorySpan.of(Span.of(bytes).as(type));
    }
}
