package mpi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A send or receive that can be started again and again. A send takes what its array holds at each start. */
public class Prequest extends Request {
    private final Supplier<Transfer> start;
    private boolean used;

    Prequest(Supplier<Transfer> start) {
        super(null);
        this.start = start;
    }

    /** Makes the request active. */
    public void Start() {
        activate(Calls.get("Start", start));
        used = true;
    }

    /** Starts each request that is not null. */
    public static void Startall(@Nullable Prequest[] requests) {
        for (Prequest request : Calls.get("Startall", () -> Calls.entries(requests, 0, "requests"))) {
            if (request != null) {
                request.Start();
            }
        }
    }

    /** As in MPJ Express, this is false before the first start. */
    @Override
    public boolean Is_null() {
        return used && super.Is_null();
    }

    @Override
    public void Free() {
        used = true;
        super.Free();
    }
}
