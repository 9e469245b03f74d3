package io.tandem.launcher.internal.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.internal.program.MainMethod;
import java.lang.reflect.InvocationTargetException;
import org.junit.jupiter.api.Test;

class MainMethodTest {
    static class Both {
        static void main() {}

        void main(String[] arguments) {
            throw new IllegalStateException(getClass().getSimpleName() + " got " + arguments[0]);
        }
    }

    static class Heir extends Both {}

    static class Bare {
        void main() {
            throw new IllegalStateException("bare");
        }
    }

    private static void call(Class<?> type) throws ReflectiveOperationException {
        MainMethod.of(type.getName(), type.getClassLoader()).call(new String[] {"x"});
    }

    @Test
    void mainIsChosenAsJavaChoosesIt() {
        assertThatThrownBy(() -> call(Heir.class))
                .isInstanceOf(InvocationTargetException.class)
                .hasRootCauseMessage("Heir got x");
        assertThatThrownBy(() -> call(Bare.class)).hasRootCauseMessage("bare");
        assertThatThrownBy(() -> call(MainMethodTest.class)).hasMessageContaining("has no method main");
    }

    @Test
    void theWrappersNameIsItsOwn() {
        assertThat(RankMain.class.getName()).isEqualTo(RankMain.NAME);
    }
}
