package io.tandem.values.internal.format;

import com.esotericsoftware.kryo.io.KryoBufferUnderflowException;
import java.lang.reflect.Type;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The built-in encoding. It lends each call what has been learnt about classes, and finds a stack for deep values. */
public final class StandardFormat implements Format {
    private static final int LEVELS_ON_ANY_STACK = 300;
    private static final int MOST_LEVELS = 1_000_000;

    /** A level can take over 1 KiB in the first compiler's code. Only as much as a value needs becomes memory. */
    private static final long DEEP_STACK_BYTES = 1L << 31;

    private record Tools(Slots slots, Encoder encoder) {}

    private interface Walk<T extends @Nullable Object> {
        T run(Tools tools, int levels) throws ReflectiveOperationException;
    }

    private final Queue<Tools> idle = new ConcurrentLinkedQueue<>();

    @Override
    public Parcel encode(@Nullable Object value) throws Exception {
        return run((tools, levels) -> tools.encoder.encode(value, levels));
    }

    @Override
    public @Nullable Object decode(Parcel parcel, Type type) throws Exception {
        return this.<@Nullable Object>run((tools, levels) -> {
            try {
                Decoder decoder = new Decoder(parcel, levels);
                Object value = decoder.read(tools.slots.root(type));
                decoder.checkEnd();
                return value;
            } catch (KryoBufferUnderflowException e) {
                throw Refusal.malformed();
            }
        });
    }

    private <T extends @Nullable Object> T run(Walk<T> walk) throws Exception {
        Tools tools = idle.poll();
        if (tools == null) {
            Slots slots = new Slots();
            tools = new Tools(slots, new Encoder(slots));
        }
        try {
            return walk.run(tools, LEVELS_ON_ANY_STACK);
        } catch (Depth.Exceeded e) {
            return runOnDeepStack(walk, tools);
        } finally {
            idle.add(tools);
        }
    }

    private static <T extends @Nullable Object> T runOnDeepStack(Walk<T> walk, Tools tools) throws Exception {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread.ofPlatform()
                .name("tandem-deep-value")
                .daemon()
                .stackSize(DEEP_STACK_BYTES)
                .start(() -> {
                    try {
                        result.complete(walk.run(tools, MOST_LEVELS));
                    } catch (Depth.Exceeded e) {
                        result.completeExceptionally(
                                new Refusal("objects are nested more than " + MOST_LEVELS + " deep"));
                    } catch (Throwable e) {
                        result.completeExceptionally(e);
                    }
                });
        Throwable failure = result.handle((_, thrown) -> thrown).join();
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw (Exception) failure;
        }
        return result.join();
    }
}
