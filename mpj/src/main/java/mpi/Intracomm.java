package mpi;

import io.tandem.Communicator;
import io.tandem.Grid;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A communicator of one group. The methods that make another are collective, and keep the ranks in their order. */
public class Intracomm extends CollectiveCalls {
    Intracomm() {}

    Intracomm(Communicator communicator) {
        bind(new Context(communicator));
    }

    /** Returns the communicator of the ranks that gave this colour, by key. As in MPJ Express, {@code UNDEFINED} is a colour. */
    public Intracomm Split(int color, int key) {
        return Calls.get("Split", () -> new Intracomm(toCommunicator().split(color, key)));
    }

    /** Returns a communicator of a group's ranks. As in MPJ Express, the others get one that only tells its group, with the rank {@code UNDEFINED}. */
    public Intracomm Create(Group group) {
        Intracomm made = Calls.get(
                "Create",
                () -> toCommunicator()
                        .create(Group.members(group), 0)
                        .map(Intracomm::new)
                        .orElseGet(Intracomm::new));
        made.group = group;
        return made;
    }

    /** Returns a grid of the first ranks, or null on those that it has no place for. */
    public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder) {
        return Calls.get("Create_cart", () -> {
                    int count = Calls.entries(dims, 0, "dimensions").length;
                    boolean[] periodic = Arrays.copyOf(Calls.entries(periods, count, "periods"), count);
                    return Grid.create(toCommunicator(), dims, periodic).map(Cartcomm::new);
                })
                .orElse(null);
    }

    /**
     * Returns a graph of the first ranks, or null on those that it has no node for.
     *
     * @param index for each node, the number of edges up to and including its own
     * @param edges the neighbours of all nodes, in order
     */
    public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
        return Calls.get("Create_graph", () -> {
                    GraphParms graph = GraphParms.checked(index, edges, Size());
                    io.tandem.Group nodes = Group.members(Group())
                            .include(IntStream.range(0, index.length).toArray());
                    return toCommunicator().create(nodes, 0).map(ranks -> new Graphcomm(ranks, graph));
                })
                .orElse(null);
    }

    @Override
    public Object clone() {
        return Calls.get("clone", () -> new Intracomm(toCommunicator().duplicate()));
    }

    /** Returns Tandem's own communicator, for what mpiJava lacks. Messages of primitives pass between the two. */
    public Communicator toCommunicator() {
        return context().communicator();
    }
}
