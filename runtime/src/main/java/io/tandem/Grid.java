package io.tandem;

import io.tandem.internal.data.BalancedDimensions;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's ranks as a Cartesian grid, in row-major order: the last coordinate changes fastest. A grid of no
 * dimensions has one rank.
 *
 * {@snippet :
 * int[] shape = Grid.balancedDimensions(world.size(), 2);
 * try (Grid torus = Grid.create(world, shape, new boolean[] {true, true}).orElseThrow()) {
 *     Grid.Shift left = torus.shift(1, -1);
 *     torus.communicator().sendrecvInPlace(block, left.destination(), 0, left.source(), 0);
 * }
 * }
 */
public final class Grid implements Topology {
    /** A rank's partners when all ranks pass data the same way. Off an edge, it is {@link Communicator#NULL_RANK}. */
    public record Shift(int source, int destination) {}

    private final Communicator communicator;
    private final int[] dimensions;
    private final boolean[] periodic;

    private Grid(Communicator communicator, int[] dimensions, boolean[] periodic) {
        this.communicator = communicator;
        this.dimensions = dimensions.clone();
        this.periodic = periodic.clone();
    }

    /**
     * Collective: arranges the first ranks of {@code parent} in a grid with a communicator of its own.
     *
     * @param periodic for each dimension, whether it wraps around
     * @return nothing on the ranks that the grid has no place for
     */
    public static Optional<Grid> create(Communicator parent, int[] dimensions, boolean[] periodic) {
        boolean inside = parent.rank() < places(dimensions, periodic, parent.size());
        Communicator part = parent.split(inside ? 0 : 1, parent.rank());
        if (!inside) {
            part.close();
            return Optional.empty();
        }
        return Optional.of(new Grid(part, dimensions, periodic));
    }

    /** Returns a grid of exactly the ranks of {@code communicator}, which it takes over. Involves no other rank. */
    public static Grid over(Communicator communicator, int[] dimensions, boolean[] periodic) {
        if (places(dimensions, periodic, communicator.size()) != communicator.size()) {
            throw new IllegalArgumentException("a grid of %s has no place for some of the communicator's %d ranks"
                    .formatted(Arrays.toString(dimensions), communicator.size()));
        }
        return new Grid(communicator, dimensions, periodic);
    }

    /** Returns {@code dimensionCount} sizes, as equal as can be and the largest first, whose product is {@code ranks}. */
    public static int[] balancedDimensions(int ranks, int dimensionCount) {
        if (dimensionCount < 0) {
            throw new IllegalArgumentException("dimension count " + dimensionCount + " is negative");
        }
        return balancedDimensions(ranks, new int[dimensionCount]);
    }

    /** Returns a copy of {@code fixed} with its zeros replaced by balanced sizes, as {@code MPI_Dims_create} does. */
    public static int[] balancedDimensions(int ranks, int[] fixed) {
        return BalancedDimensions.fill(ranks, fixed);
    }

    @Override
    public Communicator communicator() {
        return communicator;
    }

    /** Returns the number of ranks along each dimension. */
    public int[] dimensions() {
        return dimensions.clone();
    }

    /** Returns, for each dimension, whether it wraps around. */
    public boolean[] periodic() {
        return periodic.clone();
    }

    /** Returns this rank's coordinates. */
    public int[] coordinates() {
        return coordinates(communicator.rank());
    }

    /** Returns a rank's coordinates. */
    public int[] coordinates(int rank) {
        if (rank < 0 || rank >= communicator.size()) {
            throw new IllegalArgumentException("rank " + rank + " is not in " + this);
        }
        int[] coordinates = new int[dimensions.length];
        int rest = rank;
        for (int dimension = dimensions.length - 1; dimension >= 0; dimension--) {
            coordinates[dimension] = rest % dimensions[dimension];
            rest /= dimensions[dimension];
        }
        return coordinates;
    }

    /** Returns the rank at these coordinates. Only that of a periodic dimension may be out of range, and wraps around. */
    public int rankAt(int... coordinates) {
        requireOneForEachDimension(coordinates.length, "coordinates", dimensions);
        int rank = 0;
        for (int dimension = 0; dimension < dimensions.length; dimension++) {
            if (isOffEdge(dimension, coordinates[dimension])) {
                throw new IllegalArgumentException("coordinates %s are outside %s, whose dimension %d is not periodic"
                        .formatted(Arrays.toString(coordinates), this, dimension));
            }
            rank = rank * dimensions[dimension] + Math.floorMod(coordinates[dimension], dimensions[dimension]);
        }
        return rank;
    }

    /** Returns this rank's partners when data moves {@code steps} places along a dimension. */
    public Shift shift(int dimension, int steps) {
        if (dimension < 0 || dimension >= dimensions.length) {
            throw new IllegalArgumentException(this + " has no dimension " + dimension);
        }
        return new Shift(neighbor(dimension, -(long) steps), neighbor(dimension, steps));
    }

    /** Returns this rank's {@link Range#block} in each dimension of an array that is dealt out over the grid. */
    public Range[] block(long... sizes) {
        requireOneForEachDimension(sizes.length, "sizes", dimensions);
        int[] coordinates = coordinates();
        Range[] box = new Range[sizes.length];
        Arrays.setAll(box, dimension -> Range.block(sizes[dimension], coordinates[dimension], dimensions[dimension]));
        return box;
    }

    /** Returns two for each dimension, also on an edge. */
    @Override
    public int inDegree() {
        return 2 * dimensions.length;
    }

    @Override
    public int outDegree() {
        return inDegree();
    }

    /** Collective: cuts the grid into grids of the kept dimensions, such as its rows, and returns this rank's. */
    public Grid subGrid(boolean... keep) {
        requireOneForEachDimension(keep.length, "flags", dimensions);
        int[] kept = IntStream.range(0, keep.length)
                .filter(dimension -> keep[dimension])
                .toArray();
        int[] corner = coordinates();
        int[] keptDimensions = new int[kept.length];
        boolean[] keptPeriodic = new boolean[kept.length];
        for (int i = 0; i < kept.length; i++) {
            corner[kept[i]] = 0;
            keptDimensions[i] = dimensions[kept[i]];
            keptPeriodic[i] = periodic[kept[i]];
        }
        return new Grid(communicator.split(rankAt(corner), communicator.rank()), keptDimensions, keptPeriodic);
    }

    /**
     * Collective: exchanges a block with each neighbour. Block {@code 2d} is that of the neighbour on the negative side in
     * dimension d, and block {@code 2d + 1} that of the positive side. A block from beyond an edge stays as it is.
     */
    @Override
    public <R extends @Nullable Object> R neighborAlltoall(Collectives<R> form, Blocks send, Blocks receive) {
        int neighbors = inDegree();
        if (send.size() != neighbors || receive.size() != neighbors) {
            throw new IllegalArgumentException("%s has %d neighbours, but there are %d blocks to send and %d to receive"
                    .formatted(this, neighbors, send.size(), receive.size()));
        }
        int[] sources = new int[neighbors];
        int[] destinations = new int[neighbors];
        Span[] outgoing = new Span[neighbors];
        // Blocks meet in order where one rank is on both sides, so what goes to the positive side must leave first.
        for (int side = 0; side < neighbors; side++) {
            int opposite = side ^ 1;
            sources[side] = neighbor(side / 2, side % 2 == 0 ? -1 : 1);
            destinations[opposite] = sources[side];
            outgoing[opposite] = send.get(side);
        }
        return form.neighborAlltoall(destinations, Blocks.of(outgoing), sources, receive);
    }

    @Override
    public String toString() {
        return "Grid" + Arrays.toString(dimensions);
    }

    private int neighbor(int dimension, long steps) {
        int[] coordinates = coordinates();
        long coordinate = coordinates[dimension] + steps;
        if (isOffEdge(dimension, coordinate)) {
            return Communicator.NULL_RANK;
        }
        coordinates[dimension] = Math.floorMod(coordinate, dimensions[dimension]);
        return rankAt(coordinates);
    }

    private boolean isOffEdge(int dimension, long coordinate) {
        return !periodic[dimension] && (coordinate < 0 || coordinate >= dimensions[dimension]);
    }

    private static long places(int[] dimensions, boolean[] periodic, int ranks) {
        requireOneForEachDimension(periodic.length, "periodic flags", dimensions);
        long places = 1;
        for (int size : dimensions) {
            if (size < 1) {
                throw new IllegalArgumentException("dimensions " + Arrays.toString(dimensions) + " must be positive");
            }
            places *= size;
            if (places > ranks) {
                throw new IllegalArgumentException("a grid of %s needs more than the communicator's %d ranks"
                        .formatted(Arrays.toString(dimensions), ranks));
            }
        }
        return places;
    }

    private static void requireOneForEachDimension(int given, String what, int[] dimensions) {
        if (given != dimensions.length) {
            throw new IllegalArgumentException("a grid of %s needs %d %s, not %d"
                    .formatted(Arrays.toString(dimensions), dimensions.length, what, given));
        }
    }
}
