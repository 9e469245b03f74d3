package io.tandem.cannon.internal.shift;

import io.tandem.Communicator;
import io.tandem.Range;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.cannon.CannonException;
import io.tandem.cannon.Field;
import io.tandem.cannon.Precision;
import io.tandem.cannon.internal.group.HostMemory;
import io.tandem.cannon.internal.kernel.Block;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One factor's panels on their way round one ring of the torus.
 *
 * <p>Each rank holds a window of consecutive panels, and the next rank's window starts where this one's ends. In a
 * step a rank multiplies the oldest panel, sends it to the previous rank, and receives the next rank's oldest into a
 * spare slot. On a square torus the window is one panel, and this is double buffering. A rank's own panels in its first
 * window stay in its block, so a ring of one rank moves and copies nothing. A message's tag is its panel's number.
 */
public final class Ring implements AutoCloseable {
    /** What a factor's panels are made of: A is cut into columns and B into rows. */
    public enum Cut {
        COLUMNS,
        ROWS
    }

    private final Communicator ranks;
    private final Block own;
    private final Cut cut;
    private final long depth;
    private final int panels;
    private final int firstPanel;
    private final int window;
    private final @Nullable Slot[] slots;

    /**
     * Makes a ring that has no slots yet.
     *
     * @param own this rank's block, which is only read
     * @param depth the length of the whole dimension that is cut into panels
     * @param panels a multiple of the ring's size
     * @param firstPanel the panel that this rank multiplies first
     */
    public Ring(Communicator ranks, Block own, Cut cut, long depth, int panels, int firstPanel) {
        this.ranks = ranks;
        this.own = own;
        this.cut = cut;
        this.depth = depth;
        this.panels = panels;
        this.firstPanel = firstPanel;
        window = panels / ranks.size();
        slots = new Slot[window + 1];
    }

    /**
     * Takes the room for the panels in transit. Call it before the skew.
     *
     * @throws CannonException if the system refuses the memory
     */
    public void acquireSlots() {
        long breadth = cut == Cut.COLUMNS ? own.rows() : own.columns();
        long slotBytes = Block.byteSize(own.field(), own.precision(), breadth, Math.ceilDiv(depth, panels));
        try {
            for (int step = 0; step < panels; step++) {
                if (!staysInBlock(step) && slots[step % slots.length] == null) {
                    slots[step % slots.length] = Slot.acquire(ranks.session().pool(), slotBytes, own.partType());
                }
            }
        } catch (OutOfMemoryError e) {
            throw HostMemory.refused(slotBytes, "a panel in transit", e);
        }
    }

    /** Returns the most that the slots of one rank take, whose block has {@code breadth} in the dimension that is not cut. */
    public static double bytesInTransit(
            int ringSize, int panels, long depth, long breadth, Field field, Precision precision) {
        int slotCount = ringSize == 1 ? 0 : panels / ringSize + 1;
        return (double) slotCount * Math.ceilDiv(depth, panels) * breadth * field.width() * precision.bytes();
    }

    /** Starts to fill the window from the ranks that own its panels, and to serve the others' windows. */
    public void startSkew(List<Request> requests) {
        for (int step = 0; step < window; step++) {
            if (!staysInBlock(step)) {
                requests.add(ranks.irecv(span(step), number(step) / window, number(step)));
            }
        }
        for (int number = ranks.rank() * window; number < (ranks.rank() + 1) * window; number++) {
            int ranksAhead = Math.floorMod(number - firstPanel, panels) / window;
            if (ranksAhead > 0) {
                requests.add(ranks.isend(strided(ownPanel(number)), neighbour(ranksAhead), number));
            }
        }
    }

    /** Starts the shift that goes with a step, unless the window already holds every panel still to come. */
    public void startShift(int step, List<Request> requests) {
        int later = step + window;
        if (later < panels) {
            requests.add(ranks.irecv(span(later), neighbour(1), number(later)));
            requests.add(ranks.isend(span(step), neighbour(-1), number(step)));
        }
    }

    /** Returns the panel that a step multiplies. */
    public Block panel(int step) {
        if (staysInBlock(step)) {
            return ownPanel(number(step));
        }
        long thickness = Range.block(depth, number(step), panels).length();
        return switch (cut) {
            case COLUMNS -> Block.dense(slot(step).memory(), own.field(), own.precision(), own.rows(), thickness);
            case ROWS -> Block.dense(slot(step).memory(), own.field(), own.precision(), thickness, own.columns());
        };
    }

    private boolean staysInBlock(int step) {
        return step < window && number(step) / window == ranks.rank();
    }

    private Block ownPanel(int number) {
        long ownStart = Range.block(depth, ranks.rank(), ranks.size()).start();
        Range whole = Range.block(depth, number, panels);
        Range local = new Range(whole.start() - ownStart, whole.end() - ownStart);
        return cut == Cut.COLUMNS ? own.sliceColumns(local) : own.sliceRows(local);
    }

    private int number(int step) {
        return (firstPanel + step) % panels;
    }

    private int neighbour(int ranksAhead) {
        return Math.floorMod(ranks.rank() + ranksAhead, ranks.size());
    }

    private Slot slot(int step) {
        return Objects.requireNonNull(slots[step % slots.length]);
    }

    private Span span(int step) {
        return staysInBlock(step) ? strided(panel(step)) : slot(step).spanOf(panel(step));
    }

    private static Span strided(Block block) {
        if (block.isEmpty()) {
            return Span.EMPTY;
        }
        int width = block.field().width();
        return Span.of(block.memory(), block.partType())
                .slice(block.indexOf(0, 0), 1)
                .strided(block.rows(), block.columns() * width, block.stride() * width);
    }

    @Override
    public void close() {
        for (Slot slot : slots) {
            if (slot != null) {
                slot.release().run();
            }
        }
    }
}
