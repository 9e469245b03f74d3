package example.ring;

import io.tandem.Tandem;

/** Says what the JVM's flags allow Tandem's modules. */
final class Rights {
    void main() {
        for (String name : new String[] {"io.tandem.transport", "io.tandem.ucx"}) {
            IO.println(ModuleLayer.boot().findModule(name).orElseThrow().isNativeAccessEnabled());
        }
        IO.println(Object.class.getModule().isOpen("java.lang", Tandem.class.getModule()));
    }
}
