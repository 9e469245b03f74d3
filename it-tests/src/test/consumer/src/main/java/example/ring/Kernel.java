package example.ring;

import io.tandem.cannon.Cannon;

final class Kernel {
    void main() {
        try (Cannon cannon = new Cannon(1)) {
            IO.println(cannon.kernelName());
        }
    }
}
