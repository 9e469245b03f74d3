package mpi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@link Comm} and a {@link Win} both have: an error handler, a name, hints and attributes. */
abstract class NamedHandle {
    final Attributes attributes;
    String name = "";
    Map<String, String> hints = Map.of();

    NamedHandle(Attributes.Owner kind) {
        attributes = new Attributes(kind);
    }

    /** Sets what a failed call does. Communicators made from a communicator afterwards inherit it; windows do not. */
    public void setErrhandler(Errhandler errhandler) throws MPIException {
        requireOpen().setHandler(errhandler);
    }

    /** Returns what a failed call does. */
    public Errhandler getErrhandler() throws MPIException {
        return requireOpen().handler();
    }

    /** Ends the job, unless the error handler is {@code ERRORS_RETURN}. */
    public void callErrhandler(int errorCode) throws MPIException {
        requireOpen().callHandler(errorCode);
    }

    /** Gives it a name on this rank. A name is cut to fewer than {@code MAX_OBJECT_NAME} characters. */
    public void setName(String name) throws MPIException {
        this.name = requireOpen().call(() -> Handles.name(name));
    }

    /** Returns the name, which is empty if none was given. */
    public String getName() throws MPIException {
        requireOpen();
        return name;
    }

    /** Adds to the hints. */
    public void setInfo(Info info) throws MPIException {
        requireOpen();
        hints = Info.merge(hints, info);
    }

    /** Returns a copy of the hints. */
    public Info getInfo() throws MPIException {
        requireOpen();
        return Info.of(hints);
    }

    /** Keeps a copy of a serializable value. Duplicates of a communicator inherit it. */
    public void setAttr(int keyval, @Nullable Object value) throws MPIException {
        attributes.set(keyval, value, requireOpen());
    }

    /** Removes the value, if there is one. */
    public void deleteAttr(int keyval) throws MPIException {
        attributes.delete(keyval, requireOpen());
    }

    /** Returns where the errors of a call go, if calls may be made. */
    abstract ErrorScope requireOpen() throws MPIException;
}
