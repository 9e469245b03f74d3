package io.tandem.launcher.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

class CompilerHintsTest {
    /** The JVM ignores a hint that names nothing, so a renamed method would cost speed unnoticed. */
    @Test
    void everyHintNamesAMethod() throws ClassNotFoundException {
        assertThat(CompilerHints.COMPILED_APART).isNotEmpty();
        for (String hint : CompilerHints.COMPILED_APART) {
            String[] parts = hint.split("::", -1);
            Class<?> type = Class.forName(parts[0], false, getClass().getClassLoader());
            assertThat(type.getDeclaredMethods())
                    .as(hint)
                    .extracting(Method::getName)
                    .anyMatch(name -> name.matches(parts[1].replace("*", ".*")));
        }
    }

    @Test
    void theTilesAreWhereTheirHintsLook() {
        // Loading one would need the incubator's module.
        assertThat(CompilerHints.TILES)
                .allMatch(tile -> ClassLoader.getSystemResource(tile.replace('.', '/') + "256.class") != null);
    }
}
