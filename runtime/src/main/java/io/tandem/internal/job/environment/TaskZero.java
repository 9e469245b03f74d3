package io.tandem.internal.job.environment;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One rank's search for the node of task 0, which none of a Slurm step's variables names. That is most often the first of
 * the list, so Slurm is asked only when the guess fails. Where it cannot be asked, as in a container, each node is tried.
 */
public final class TaskZero {
    /** Rank 0 may merely be slow to start. Higher ranks wait longer, so that not all of a large job ask at once. */
    private static final long PATIENCE_NS = TimeUnit.MILLISECONDS.toNanos(500);

    private static final long PATIENCE_PER_RANK_NS = TimeUnit.MICROSECONDS.toNanos(500);

    private static final Pattern NODE_WITH_TASK_ZERO =
            Pattern.compile("(?m)Node \\d+ \\((\\S+)\\), \\d+ task\\(s\\):[ \\d]* 0( |$)");
    private static final Pattern ADDRESS = Pattern.compile("\\bNodeAddr=(\\S+)");

    private enum Stage {
        GUESSING,
        TRYING_EACH,
        KNOWN
    }

    private final Function<List<String>, String> slurm;
    private final String step;
    private final List<String> nodes;
    private final boolean isHere;
    private final long askAtNs;
    private Stage stage = Stage.GUESSING;
    private String node;
    private int turn;
    private @Nullable String slurmsAddress;

    /** @param slurm returns what a command prints, which is nothing if it fails */
    public TaskZero(Variables variables, int rank, Function<List<String>, String> slurm) {
        this.slurm = slurm;
        step = Slurm.stepName(variables);
        nodes = Slurm.stepHosts(variables);
        node = nodes.getFirst();
        String ownNode = variables.get("SLURMD_NODENAME");
        List<String> neighbours = Slurm.tasksOnNode(variables);
        isHere = neighbours.contains("0");
        if (isHere || nodes.size() == 1) {
            stage = Stage.KNOWN;
            node = isHere ? Objects.requireNonNullElse(ownNode, node) : node;
        }
        boolean unlikely = (node.equals(ownNode) && !neighbours.isEmpty())
                || "arbitrary".equals(variables.get("SLURM_DISTRIBUTION"));
        askAtNs = System.nanoTime() + (unlikely ? 0 : PATIENCE_NS + rank * PATIENCE_PER_RANK_NS);
    }

    /** Returns the address to try now. */
    public InetAddress next() throws UnknownHostException {
        if (isHere) {
            return InetAddress.getLoopbackAddress();
        }
        if (stage == Stage.GUESSING && System.nanoTime() - askAtNs >= 0) {
            askForLayout();
        }
        if (stage == Stage.TRYING_EACH) {
            node = nodes.get(turn++ % nodes.size());
        }
        try {
            return InetAddress.getByName(slurmsAddress != null ? slurmsAddress : node);
        } catch (UnknownHostException e) {
            if (stage == Stage.GUESSING) {
                askForLayout();
                return next();
            }
            if (stage == Stage.TRYING_EACH || slurmsAddress != null) {
                throw e;
            }
            Matcher address = ADDRESS.matcher(slurm.apply(List.of("scontrol", "--all", "show", "node", node)));
            slurmsAddress = address.find() ? address.group(1) : node;
            return next();
        }
    }

    /** Returns whether the last address may have been another node's. */
    public boolean isUnsure() {
        return stage != Stage.KNOWN;
    }

    /** Returns whether the next address is a new one, for which there is no need to wait. */
    public boolean hasUntried() {
        return stage == Stage.TRYING_EACH && turn % nodes.size() != 0;
    }

    /** Returns where it has looked, for a message. */
    public String describe(int port) {
        return stage == Stage.TRYING_EACH
                ? "port " + port + " of any node of step " + step + ", whose layout sattach does not give"
                : new Endpoint(node, port).toString();
    }

    private void askForLayout() {
        Matcher found = NODE_WITH_TASK_ZERO.matcher(slurm.apply(List.of("sattach", "--layout", step)));
        stage = found.find() ? Stage.KNOWN : Stage.TRYING_EACH;
        node = stage == Stage.KNOWN ? found.group(1) : node;
    }
}
