package io.tandem.examples;

import io.tandem.Communicator;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Tandem;

/** Every rank passes its number to the next. */
public final class Ring {
    private Ring() {}

    public static void main(String[] args) {
        try (Session session = Tandem.open()) {
            System.out.println(pass(session.world()));
        }
    }

    static String pass(Communicator world) {
        int next = (world.rank() + 1) % world.size();
        int previous = Math.floorMod(world.rank() - 1, world.size());
        int[] token = {world.rank()};
        world.sendrecvInPlace(Span.of(token), next, 0, previous, 0);
        return "rank " + world.rank() + " of " + world.size() + " got " + token[0];
    }
}
