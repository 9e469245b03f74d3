package io.tandem.internal.progress;

import io.tandem.ProgressEngine;

/** Runs a policy's loop so that its end, however it comes, fails the job and hangs nobody. */
final class ProgressThread {
    private ProgressThread() {}

    static void start(String name, ProgressEngine engine, Runnable loop) {
        Thread.ofPlatform().name(name).daemon().start(() -> run(engine, loop));
    }

    static void run(ProgressEngine engine, Runnable loop) {
        String thread = "its progress thread '" + Thread.currentThread().getName() + "'";
        try {
            loop.run();
            if (engine.isOpen()) {
                engine.fail(thread + " was interrupted", new InterruptedException());
            }
        } catch (Throwable thrown) {
            engine.fail(thread + " died of " + thrown, thrown);
        }
    }

    /** The loop of a thread that has the engine to itself. */
    static void driveAlone(ProgressEngine engine) {
        while (engine.isOpen() && !Thread.currentThread().isInterrupted()) {
            engine.drive();
        }
    }
}
