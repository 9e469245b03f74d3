package io.tandem.session;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A test that takes {@link Links}, and runs with each. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(Links.class)
public @interface OverEveryLink {}
