package io.tandem.simulation;

import io.tandem.Communicator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A random program, and the network that it is to run on. */
final class Program {
    private static final int NOBODY = -1;

    /** A few ranks with little data would seldom come to these by themselves. */
    private static final List<List<String>> ALGORITHMS = List.of(
            List.of("barrier=dissemination"),
            List.of("broadcast=pipelined"),
            List.of("gather=binomial"),
            List.of("scatter=binomial"),
            List.of("allgather=bruck", "allgather=ring"),
            List.of("alltoall=bruck", "alltoall=pairwise"),
            List.of("reduce=rabenseifner"),
            List.of("allreduce=recursive-doubling", "allreduce=rabenseifner", "allreduce=ring"),
            List.of("reduce-scatter=recursive-doubling"));

    private final Dice dice;
    private final Circle world;
    private final Conditions conditions;

    /** Sizes are drawn around this, which is the eager limit unless a flood needs a large one. */
    private final int typicalBytes;

    private final boolean brisk;

    private final List<Step> steps = new ArrayList<>();
    private final List<Circle> circles = new ArrayList<>();
    private final List<WindowModel> windows = new ArrayList<>();
    private final int leaver;
    private final int leavesAt;
    private final String algorithms;

    Program(Dice dice) {
        this.dice = dice;
        this.world = new Circle(
                0,
                IntStream.range(0, dice.oneOf(1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 7))
                        .boxed()
                        .toList());
        boolean floods = world.size() > 1 && dice.oneIn(20);
        this.typicalBytes = dice.oneIn(20) && !floods ? dice.between(8192, 10_000) : dice.between(16, 400);
        this.conditions = Conditions.random(dice, floods ? Flood.MESSAGE_BYTES : typicalBytes);
        this.brisk = dice.oneIn(3);
        circles.add(world);
        if (floods) {
            addFloods();
        } else {
            addSteps(dice.between(1, brisk ? 90 : 30));
        }
        List.copyOf(windows).forEach(this::closeWindow);
        steps.add(new Step.Named("finish", player -> {
            player.settleUp(player.dice().oneIn(2));
            player.inboxes().values().forEach(Inbox::cancelTheRest);
        }));
        this.leaver = dice.oneIn(5) ? dice.below(world.size()) : NOBODY;
        this.leavesAt = dice.below(steps.size());
        this.algorithms =
                ALGORITHMS.stream().filter(_ -> dice.oneIn(2)).map(dice::pick).collect(Collectors.joining(","));
    }

    Circle world() {
        return world;
    }

    Conditions conditions() {
        return conditions;
    }

    Map<String, String> variables() {
        return Map.of("TANDEM_ALGORITHMS", algorithms);
    }

    List<Step> steps() {
        return steps;
    }

    int longestLetter() {
        return 6 * typicalBytes;
    }

    /** Returns whether a rank closes its session before the end. Those that then miss it do the same. */
    boolean hasLeaver() {
        return leaver != NOBODY;
    }

    boolean leavesAt(int rank, int step) {
        return rank == leaver && step == leavesAt;
    }

    /** Returns the letters that have been sent to a member so far. */
    List<Letter> sentTo(Circle circle, int member) {
        List<Letter> letters = new ArrayList<>();
        for (Step step : steps) {
            if (step instanceof Letter letter
                    && letter.circle.equals(circle)
                    && letter.destination == member
                    && letter.wasSent()) {
                letters.add(letter);
            }
        }
        return letters;
    }

    private void addFloods() {
        List<Integer> pair = dice.shuffled(world.members());
        for (int i = 0; i < 2; i++) {
            Flood flood = new Flood(world.size(), pair.get(0), pair.get(1));
            steps.add(flood.pour(world));
            addSteps(dice.below(8));
            steps.add(flood.drain());
        }
    }

    /** Each program leaves out some kinds of step, so that the others meet more often. */
    private void addSteps(int count) {
        List<Runnable> kinds = new ArrayList<>(List.of(this::addLetters, this::addLetters));
        List<Runnable> optional = List.of(
                this::addLetters,
                this::addCollective,
                this::addCollective,
                brisk ? this::addCollective : this::addWindowStep,
                this::addCircleStep,
                this::addSettling);
        optional.stream().filter(_ -> dice.oneIn(2)).forEach(kinds::add);
        for (int i = 0; i < count; i++) {
            dice.pick(kinds).run();
        }
    }

    /** Returns whether ranks finish each call before they make the next, and so mostly stay in the lane. */
    boolean isBrisk() {
        return brisk;
    }

    private void addLetters() {
        Circle circle = dice.pick(circles);
        int source = dice.below(circle.size());
        int destination = dice.below(circle.size());
        for (int left = dice.oneOf(1, 1, 2, 6); left > 0; left--) {
            steps.add(
                    new Letter(dice, circle, dice.oneIn(3) ? dice.below(circle.size()) : source, destination, bytes()));
        }
    }

    private void addCollective() {
        steps.add(new CollectiveStep(
                dice, dice.pick(circles), dice.pick(List.of(CollectiveStep.Kind.values())), bytes(), brisk));
    }

    private void addSettling() {
        steps.add(new Step.Named("settle up", player -> player.settleUp(true)));
    }

    private void addWindowStep() {
        if (windows.isEmpty() || dice.oneIn(10)) {
            windows.add(new WindowModel(dice, dice.pick(circles), longestLetter(), conditions.fragmentBytes()));
            steps.add(windows.getLast().open());
        }
        WindowModel window = dice.pick(windows);
        steps.add(dice.oneIn(4) ? window.count(dice) : window.epoch(dice));
        if (dice.oneIn(8)) {
            closeWindow(window);
        }
    }

    private void closeWindow(WindowModel window) {
        windows.remove(window);
        steps.add(window.close());
    }

    private void addCircleStep() {
        Circle circle = dice.pick(circles);
        boolean needed = circle.equals(world)
                || windows.stream().anyMatch(window -> window.circle().equals(circle));
        if (needed || dice.oneIn(2)) {
            addSplit(circle);
            return;
        }
        circles.remove(circle);
        steps.add(new Step.Named("close " + circle, player -> {
            if (circle.rankOf(player) >= 0) {
                player.inbox(circle).collectAll();
                player.inbox(circle).cancelTheRest();
                player.communicator(circle).close();
            }
        }));
    }

    private void addSplit(Circle parent) {
        int size = dice.between((parent.size() + 1) / 2, parent.size());
        Circle child =
                new Circle(steps.size() + 1, dice.shuffled(parent.members()).subList(0, size));
        circles.add(child);
        steps.add(new Step.Named("split " + child + " from " + parent, player -> {
            if (parent.rankOf(player) < 0) {
                return;
            }
            int key = child.rankOf(player);
            Communicator communicator = player.communicator(parent).split(key < 0 ? 1 : 0, key);
            if (key < 0) {
                communicator.close();
            } else {
                player.join(child, communicator);
            }
        }));
    }

    private int bytes() {
        return dice.oneOf(
                0,
                dice.between(1, 16),
                dice.between(1, typicalBytes),
                typicalBytes + dice.between(-1, 1),
                dice.between(typicalBytes, longestLetter()),
                dice.between(typicalBytes, longestLetter()));
    }
}
