package io.tandem.window;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.Window.Lock;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.session.LocalRun;
import io.tandem.internal.session.Settings;
import io.tandem.session.Samples;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.ring.InProcessNetwork;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The target checks every access again. To get one past the origin, its link changes the frame on the way out. */
class TargetCheckTest {
    @ParameterizedTest
    @ValueSource(longs = {-8, 9, 16, Long.MAX_VALUE})
    void anOffsetOutsideTheWindowFailsOnlyThatAccess(long byteOffset) {
        assertRefused(header -> header.second = byteOffset, "only 16 bytes");
    }

    @Test
    void aWindowThatTheTargetDoesNotHaveFailsOnlyThatAccess() {
        assertRefused(header -> header.first = 99, "freed the window");
    }

    private static void assertRefused(Consumer<Header> change, String cause) {
        AtomicBoolean changing = new AtomicBoolean(true);
        List<Network> networks = new ArrayList<>(InProcessNetwork.connect(2));
        networks.set(0, changingAccesses(networks.getFirst(), header -> {
            if (changing.get()) {
                change.accept(header);
            }
        }));
        long[] memory = new long[4];
        LocalRun.run(networks, Settings.of(System.getenv(), null, null), session -> {
            Window window = session.world().createWindow(session.rank() == 0 ? Span.EMPTY : Span.of(memory, 1, 2));
            Target first = Target.at(1, 0);
            if (session.rank() == 0) {
                window.lock(Lock.SHARED, 1);
                long[] fetched = {7};
                assertThat(List.of(
                                window.put(Samples.of(1), first),
                                window.get(Span.of(fetched), first),
                                window.fetchAndOp(Samples.of(1), Span.of(fetched), first, Reduction.SUM)))
                        .allSatisfy(access -> assertFails(Reason.ACCESS_REFUSED, access::await)
                                .hasMessageContainingAll("bytes 0 to 7", cause));
                assertFails(Reason.ACCESS_REFUSED, () -> window.flush(1));
                assertThat(fetched).containsExactly(7);

                changing.set(false);
                window.accumulate(Samples.of(5), first, Reduction.SUM);
                window.unlock(1);
            }
            window.close();
        });
        assertThat(memory).containsExactly(0, 5, 0, 0);
    }

    private static Network changingAccesses(Network network, Consumer<Header> change) {
        return proxy(Network.class, (_, method, arguments) -> {
            Object result = method.invoke(network, arguments);
            return result instanceof Link link ? changingAccesses(link, change) : result;
        });
    }

    private static Link changingAccesses(Link link, Consumer<Header> change) {
        return proxy(Link.class, (_, method, arguments) -> {
            if (method.getName().equals("offer")
                    && arguments[0] instanceof Header header
                    && Frame.of(header) == Frame.ACCESS) {
                change.accept(header);
            }
            return method.invoke(link, arguments);
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
