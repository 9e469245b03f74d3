package io.tandem.simulation;

/**
 * One line of a program, which every rank walks through and in which each does its own part. A rank waits only for what
 * the others do in the same step or an earlier one, so a program cannot deadlock unless the engine does.
 */
interface Step {
    void play(Player player);

    /** A step that needs no class of its own. */
    record Named(String name, Step part) implements Step {
        @Override
        public void play(Player player) {
            part.play(player);
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
