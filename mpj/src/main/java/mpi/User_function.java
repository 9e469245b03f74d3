package mpi;

/** The function of a program's own {@link Op}. It runs on the thread that called the reduction, with all its items. */
public abstract class User_function {
    public User_function() {}

    /** Replaces each item of {@code inoutvec} by its combination with that of {@code invec}. Both are arrays of the call's class. */
    public abstract void Call(
            Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype);
}
