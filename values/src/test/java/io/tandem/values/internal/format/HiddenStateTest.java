package io.tandem.values.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** What a value holds beside its elements arrives too, or the value is refused. */
class HiddenStateTest {
    private final Trip trip = new Trip();

    static final class Counted extends HashSet<String> {
        private static final long serialVersionUID = 1;
        int offers;

        @Override
        public boolean add(String word) {
            offers++;
            return super.add(word);
        }
    }

    static final class Ranking extends TreeSet<Integer> {
        private static final long serialVersionUID = 1;

        Ranking() {}

        Ranking(int first) {
            super(Comparator.reverseOrder());
            add(first);
        }
    }

    @Test
    void aLocaleKeepsAllItsParts() throws Exception {
        for (Locale locale : List.of(
                Locale.forLanguageTag("sr-Latn-RS"),
                Locale.forLanguageTag("de-u-co-phonebk"),
                Locale.of("no", "NO", "NY"),
                Locale.of("en", "US", "a b"),
                Locale.ROOT)) {
            assertThat(trip.as(locale, Locale.class)).isEqualTo(locale);
        }
    }

    @Test
    void propertiesKeepTheirDefaults() throws Exception {
        Properties defaults = new Properties();
        defaults.setProperty("steps", "10");
        defaults.setProperty("size", "1");
        Properties settings = new Properties(defaults);
        settings.setProperty("size", "2");

        Properties copy = trip.as(settings, Properties.class);

        assertThat(copy.getProperty("steps")).isEqualTo("10");
        assertThat(copy.getProperty("size")).isEqualTo("2");
    }

    @Test
    void refillingASubclassLeavesItsFieldsAsSent() throws Exception {
        Counted words = new Counted();
        words.addAll(List.of("a", "b", "a"));

        assertThat(trip.as(words, Counted.class).offers).isEqualTo(3);
    }

    @Test
    void aContainerThatWouldLoseElementsOrItsOrderIsRefused() {
        Set<List<Integer>> byIdentity = Collections.newSetFromMap(new IdentityHashMap<>());
        byIdentity.add(List.of(1));
        byIdentity.add(Collections.singletonList(1));

        assertThatThrownBy(() -> trip.as(byIdentity, Set.class)).hasMessageContaining("of 2 elements has 1");
        assertThatThrownBy(() -> trip.as(new Ranking(1), Ranking.class)).hasMessageContaining("lose its order");
    }
}
