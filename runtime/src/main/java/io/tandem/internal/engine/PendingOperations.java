package io.tandem.internal.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations that have begun and not finished, so that a failure or a report can reach them all. */
final class PendingOperations {
    private @Nullable Operation newest;

    void add(Operation operation) {
        operation.older = newest;
        if (newest != null) {
            newest.newer = operation;
        }
        newest = operation;
    }

    /** Does nothing if the operation is not here. */
    @SuppressWarnings("ReferenceEquality") // Links of a list.
    void remove(Operation operation) {
        if (operation.newer != null) {
            operation.newer.older = operation.older;
        } else if (newest == operation) {
            newest = operation.older;
        }
        if (operation.older != null) {
            operation.older.newer = operation.newer;
        }
        operation.older = null;
        operation.newer = null;
    }

    boolean isEmpty() {
        return newest == null;
    }

    /** Returns them oldest first. */
    List<Operation> snapshot() {
        List<Operation> operations = new ArrayList<>();
        for (Operation operation = newest; operation != null; operation = operation.older) {
            operations.add(operation);
        }
        return operations.reversed();
    }
}
