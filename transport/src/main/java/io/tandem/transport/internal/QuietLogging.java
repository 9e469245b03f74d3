package io.tandem.transport.internal;

import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/**
 * Silences Tandem's relocated copy of Netty, which would otherwise start the program's logging library and write to it. A
 * program's own Netty is other classes, and logs as before.
 */
public final class QuietLogging extends InternalLoggerFactory implements InvocationHandler {
    private final InternalLogger silent = (InternalLogger)
            Proxy.newProxyInstance(InternalLogger.class.getClassLoader(), new Class<?>[] {InternalLogger.class}, this);

    private QuietLogging() {}

    /** Must be called before the first use of Netty. */
    public static void ensure() {
        setDefaultFactory(new QuietLogging());
    }

    @Override
    protected InternalLogger newInstance(String name) {
        return silent;
    }

    /** No level is enabled, and nothing is logged. */
    @Override
    public @Nullable Object invoke(Object logger, Method method, Object @Nullable [] arguments) {
        return method.getReturnType() == boolean.class ? false : null;
    }
}
