package io.tandem.launcher.internal.rank;

import io.tandem.launcher.internal.LaunchException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds and calls a class's {@code main} by the rules of {@code java}: static or not, with arguments or without. */
final class MainMethod {
    private MainMethod() {}

    /**
     * @throws LaunchException if there is nothing to call
     * @throws InvocationTargetException if the program throws
     */
    static void call(String className, String[] arguments) throws ReflectiveOperationException {
        Class<?> type = load(className);
        Method main = find(type, String[].class);
        main = main == null ? find(type) : main;
        if (main == null) {
            throw new LaunchException("cannot run " + className + ", which has no method main(String[]) or main()");
        }
        main.setAccessible(true);
        Object instance = Modifier.isStatic(main.getModifiers()) ? null : instantiate(type);
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    private static Class<?> load(String className) {
        try {
            return Class.forName(className.replace('/', '.'), false, ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException e) {
            throw new LaunchException("cannot find the class " + className
                    + "; give its full name, and the folder or jar that holds it with -cp");
        } catch (LinkageError e) {
            throw new LaunchException("cannot load the class " + className + ": " + e);
        }
    }

    private static @Nullable Method find(Class<?> type, Class<?>... parameters) {
        List<Method> candidates = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            candidates.addAll(List.of(owner.getDeclaredMethods()));
        }
        candidates.addAll(List.of(type.getMethods()));
        for (Method method : candidates) {
            if (method.getName().equals("main")
                    && List.of(method.getParameterTypes()).equals(List.of(parameters))
                    && !Modifier.isPrivate(method.getModifiers())) {
                return method;
            }
        }
        return null;
    }

    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException e) {
            throw new LaunchException("cannot run " + type.getName()
                    + ": its main is not static, and it has no constructor without parameters");
        }
    }
}
