package io.tandem.launcher.internal.insight;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Lets {@code kill -USR1} ask for a hang report. */
public final class ReportSignal {
    private ReportSignal() {}

    /**
     * Runs {@code action} on each signal, in place of any earlier action. The JDK's only way to catch a signal lies in
     * {@code jdk.unsupported}, and is reached by reflection because the compiler's warning about it cannot be turned off.
     */
    public static void onSignal(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(
                    handler.getClassLoader(),
                    new Class<?>[] {handler},
                    (_, method, arguments) -> call(action, method, arguments));
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance("USR1"), proxy);
        } catch (ReflectiveOperationException _) {
            // A system without this signal still gets its report from --timeout.
        }
    }

    private static Object call(Runnable action, Method method, Object[] arguments) throws ReflectiveOperationException {
        if (method.getDeclaringClass() == Object.class) {
            return method.invoke(action, arguments);
        }
        action.run();
        return action;
    }
}
