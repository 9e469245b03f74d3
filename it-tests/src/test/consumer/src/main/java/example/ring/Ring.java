package example.ring;

import example.ring.data.Greeting;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.values.Values;
import java.util.List;

final class Ring {
    void main(String[] arguments) {
        try (Session session = Tandem.open();
                Values values = Values.of(session.world())) {
            int[] large = new int[1 << 20];
            large[large.length - 1] = session.rank() + 1;
            int other = 1 - session.rank();
            session.world().sendrecvInPlace(Span.of(large), other, 0, other, 0);
            long sum = session.world().allreduce((long) large[large.length - 1], Reduction.SUM);
            Greeting greeting = values.broadcast(new Greeting("from " + session.rank()), Greeting.class, 1);
            if (List.of(arguments).contains("throw") && session.rank() == 1) {
                throw new IllegalStateException("planted");
            }
            if (session.rank() == 0) {
                IO.println(Ring.class.getModule() + " on " + Tandem.class.getModule() + " " + Tandem.version() + ": "
                        + sum + " " + greeting + " " + List.of(arguments));
            }
        }
    }
}
