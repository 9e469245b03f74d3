package mpi;

import io.tandem.Reduction;
import java.util.function.BiFunction;

/** How a reduction combines items. {@link MPI} has the predefined ones. */
public class Op extends Collected {
    private final BiFunction<Context, Datatype, Reducer> reducers;

    Op(Reduction reduction) {
        reducers = (context, type) -> BuiltInReducer.of(context.communicator(), reduction, type);
    }

    /**
     * Makes an operation of any datatype from an associative function.
     *
     * @param commute whether the operands may be swapped. If not, {@code invec} is from the lower ranks.
     */
    public Op(User_function function, boolean commute) {
        reducers = (context, _) -> new UserReducer(context, Calls.present(function, "the function"), commute);
    }

    Reducer reducer(Context context, Datatype type) {
        return reducers.apply(context, type);
    }
}
