package io.tandem.internal.program;

import io.tandem.internal.job.environment.Threads;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The threads of one rank of a {@link LocalMain}, which stand for a process. */
final class RankThreads extends ThreadGroup {
    private final AtomicReference<@Nullable Throwable> firstUncaught = new AtomicReference<>();

    /** Becomes a part of the calling thread's group, by which {@code Tandem.open} knows the rank. */
    RankThreads(int rank) {
        super("rank " + rank);
    }

    Thread startMain(String mainClass, ClassLoader original, String[] arguments) {
        RankLoader loader = new RankLoader(original);
        Thread main = Thread.ofPlatform()
                .group(this)
                .name(getName())
                .daemon(false)
                .unstarted(() -> {
                    try {
                        MainMethod.of(mainClass, loader).call(arguments);
                    } catch (InvocationTargetException e) {
                        firstUncaught.compareAndSet(null, e.getCause());
                    } catch (ReflectiveOperationException | RuntimeException | Error e) {
                        firstUncaught.compareAndSet(null, e);
                    }
                });
        main.setContextClassLoader(loader);
        main.start();
        return main;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        if (Thread.getDefaultUncaughtExceptionHandler() == null) {
            firstUncaught.compareAndSet(null, thrown);
        } else {
            super.uncaughtException(thread, thrown);
        }
    }

    @Nullable
    Throwable failure() {
        return firstUncaught.get();
    }

    /** Returns a thread that would keep a JVM alive, if there is any. */
    @Nullable
    Thread anyAtWork() {
        return Threads.in(this).stream()
                .filter(thread -> !thread.isDaemon())
                .findAny()
                .orElse(null);
    }

    boolean hasCalledExit() {
        return Threads.in(this).stream()
                .flatMap(thread -> Arrays.stream(thread.getStackTrace()))
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
    }
}
