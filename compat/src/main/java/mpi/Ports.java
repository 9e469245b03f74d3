package mpi;

import io.tandem.Port;
import io.tandem.Session;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** This rank's open ports, which MPI knows only by their names, and the services that are published for ports. */
final class Ports {
    private static final Map<String, Port> OPEN = new ConcurrentHashMap<>();

    private Ports() {}

    static String open() throws MPIException {
        Port port = call(MPI.ERR_PORT, Session::openPort);
        OPEN.put(port.name(), port);
        return port.name();
    }

    static void close(String name) throws MPIException {
        call(MPI.ERR_PORT, _ -> find(name)).close();
        OPEN.remove(name.strip());
    }

    static Port find(@Nullable String name) {
        Port port = OPEN.get(requireName(name));
        if (port == null) {
            throw new Fault(MPI.ERR_PORT, "\"" + name + "\" is not a port that this rank has open");
        }
        return port;
    }

    /** Returns the name without the line end that it may have got in a file. */
    static String requireName(@Nullable String name) {
        if (name == null || name.isBlank()) {
            throw new Fault(MPI.ERR_PORT, "the port's name is null or empty");
        }
        return name.strip();
    }

    static void publish(String service, String port) throws MPIException {
        call(MPI.ERR_SERVICE, session -> {
            session.publish(requireService(service), requireName(port));
            return true;
        });
    }

    static void unpublish(String service, String port) throws MPIException {
        call(MPI.ERR_SERVICE, session -> {
            if (!session.lookUp(requireService(service)).equals(Optional.of(requireName(port)))) {
                throw new Fault(MPI.ERR_SERVICE, "\"%s\" is not published for the port %s".formatted(service, port));
            }
            return session.unpublish(service);
        });
    }

    static String lookUp(String service) throws MPIException {
        return call(
                MPI.ERR_NAME,
                session -> session.lookUp(requireService(service))
                        .orElseThrow(() -> new Fault(
                                MPI.ERR_NAME,
                                "no job with this one's TANDEM_SECRET has published \"" + service + "\"")));
    }

    private static String requireService(@Nullable String service) {
        if (service == null) {
            throw new Fault(MPI.ERR_ARG, "the service's name is null");
        }
        return service;
    }

    private static <T> T call(int errorClass, Function<Session, T> action) throws MPIException {
        Session session = Environment.running().session();
        return ErrorScope.LOCAL.call(() ->
                Fault.unreachedAs(errorClass, () -> Fault.refusedAs(errorClass, () -> action.apply(session))));
    }
}
