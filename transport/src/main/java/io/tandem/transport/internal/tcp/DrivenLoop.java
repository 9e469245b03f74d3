package io.tandem.transport.internal.tcp;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.ThreadAwareExecutor;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;

/**
 * A Netty event loop without a thread: its "thread" is whichever one is using the network. Netty's own
 * ManualIoEventLoop cannot change its owner.
 */
final class DrivenLoop implements ThreadAwareExecutor {
    private static final long SELECTOR_RESOLUTION_NS = TimeUnit.MILLISECONDS.toNanos(1);

    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private final Selection selection = new Selection();
    private final IoHandler handler = NioIoHandler.newFactory().newHandler(this);

    private static final class Selection implements IoHandlerContext {
        long timeoutNs;
        long deadlineNs;

        /**
         * A poll, too, takes the handler's blocking path, with no delay: only that path forgets an old wake-up. After
         * an empty select the handler would swallow the thread's interrupt, unless this says no.
         */
        @Override
        public boolean canBlock() {
            return timeoutNs == 0
                    || (!Thread.currentThread().isInterrupted()
                            && deadlineNs - System.nanoTime() > SELECTOR_RESOLUTION_NS);
        }

        @Override
        public long delayNanos(long nowNs) {
            return timeoutNs;
        }

        @Override
        public long deadlineNanos() {
            return deadlineNs;
        }
    }

    /** Serves the channels that are ready, waiting at most this long for one. */
    void select(long timeoutNs) {
        selection.timeoutNs = tasks.isEmpty() ? timeoutNs : 0;
        selection.deadlineNs = timeoutNs == 0 ? 0 : System.nanoTime() + timeoutNs;
        handler.run(selection);
        runTasks();
    }

    void runTasks() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }

    void wakeUp() {
        handler.wakeup();
    }

    @Override
    public boolean isExecutorThread(Thread thread) {
        // The handler asks only in order to skip a wake-up.
        return false;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    IoRegistration register(IoHandle handle) {
        try {
            return handler.register(handle);
        } catch (Exception e) {
            throw new IllegalStateException("a socket cannot be watched: " + e, e);
        }
    }

    /** Closes the channels and the selector. */
    void destroy() {
        handler.prepareToDestroy();
        runTasks();
        handler.destroy();
    }
}
