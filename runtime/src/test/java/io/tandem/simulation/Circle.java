package io.tandem.simulation;

import java.util.List;

/**
 * A communicator, as the program knows it.
 *
 * @param members their ranks in the world, in the communicator's order
 */
record Circle(int number, List<Integer> members) {
    int size() {
        return members.size();
    }

    /** Returns a player's rank in the communicator, or -1. */
    int rankOf(Player player) {
        return members.indexOf(player.rank());
    }

    @Override
    public String toString() {
        return "circle " + number + " " + members;
    }
}
