package io.tandem.simulation;

import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Peer;
import io.tandem.transport.internal.Receiver;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.ProtocolException;

/** The two things that these tests need and the product has no reason to show. */
final class Internals {
    private Internals() {}

    /** TCP's decoder of frames. */
    interface Decoder {
        void accept(MemorySegment bytes, int start, int end) throws ProtocolException;
    }

    static Engine engineOf(Receiver peer) {
        try {
            Field engine = Peer.class.getDeclaredField("engine");
            engine.setAccessible(true);
            return (Engine) engine.get(peer);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    static Decoder frameDecoder(Receiver receiver) throws ReflectiveOperationException {
        Class<?> type = Class.forName("io.tandem.transport.internal.tcp.FrameDecoder");
        Constructor<?> constructor = type.getDeclaredConstructor(Receiver.class);
        Method accept = type.getDeclaredMethod("accept", MemorySegment.class, int.class, int.class);
        constructor.setAccessible(true);
        accept.setAccessible(true);
        Object decoder = constructor.newInstance(receiver);
        return (bytes, start, end) -> {
            try {
                accept.invoke(decoder, bytes, start, end);
            } catch (InvocationTargetException e) {
                if (e.getCause() instanceof ProtocolException refusal) {
                    throw refusal;
                }
                throw new AssertionError(e);
            } catch (IllegalAccessException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        };
    }
}
