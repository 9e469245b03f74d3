package io.tandem.transport.internal.tcp;

import io.netty.channel.AbstractEventLoop;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import io.netty.util.concurrent.ThreadAwareExecutor;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;

/**
 * A Netty event loop without a thread: its "thread" is whichever one is using the network. Netty's own
 * ManualIoEventLoop cannot change its owner.
 */
final class DrivenLoop extends AbstractEventLoop implements IoEventLoop {
    private static final long SELECTOR_RESOLUTION_NS = TimeUnit.MILLISECONDS.toNanos(1);

    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private final Promise<Void> terminated = newPromise();
    private final Selection selection = new Selection();
    private final IoHandler handler = NioIoHandler.newFactory().newHandler(new ThreadAwareExecutor() {
        @Override
        public boolean isExecutorThread(Thread thread) {
            // The handler asks only in order to skip a wake-up.
            return false;
        }

        @Override
        public void execute(Runnable task) {
            tasks.add(task);
        }
    });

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
    public boolean inEventLoop(Thread thread) {
        return true;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    @Override
    public IoEventLoop next() {
        return this;
    }

    @Override
    public Future<IoRegistration> register(IoHandle handle) {
        try {
            return newSucceededFuture(handler.register(handle));
        } catch (Exception e) {
            return newFailedFuture(e);
        }
    }

    @Override
    @SuppressWarnings("deprecation") // Netty declares it, and channels call it.
    public ChannelFuture register(Channel channel, ChannelPromise promise) {
        channel.unsafe().register(this, promise);
        return promise;
    }

    @Override
    public boolean isCompatible(Class<? extends IoHandle> handleType) {
        return handler.isCompatible(handleType);
    }

    @Override
    public boolean isIoType(Class<? extends IoHandler> handlerType) {
        return handler.getClass().equals(handlerType);
    }

    /** Closes the channels and the selector. */
    void destroy() {
        handler.prepareToDestroy();
        runTasks();
        handler.destroy();
        terminated.trySuccess(null);
    }

    @Override
    @SuppressWarnings("deprecation") // Netty declares it abstract.
    public void shutdown() {
        destroy();
    }

    @Override
    public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
        destroy();
        return terminated;
    }

    @Override
    public Future<?> terminationFuture() {
        return terminated;
    }

    @Override
    public boolean isShuttingDown() {
        return terminated.isDone();
    }

    @Override
    public boolean isShutdown() {
        return terminated.isDone();
    }

    @Override
    public boolean isTerminated() {
        return terminated.isDone();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        return terminated.isDone();
    }
}
