package io.tandem.internal.engine;

import java.util.ArrayList;
import java.util.List;

/** The operations that have begun and not finished, so that a failure or a report can reach them all. */
final class PendingOperations {
    static final int NOT_LISTED = -1;

    private final ArrayList<Operation> operations = new ArrayList<>();

    void add(Operation operation) {
        operation.listIndex = operations.size();
        operations.add(operation);
    }

    void remove(Operation operation) {
        if (operation.listIndex == NOT_LISTED) {
            return;
        }
        Operation last = operations.removeLast();
        if (operation.listIndex < operations.size()) {
            operations.set(operation.listIndex, last);
            last.listIndex = operation.listIndex;
        }
        operation.listIndex = NOT_LISTED;
    }

    boolean isEmpty() {
        return operations.isEmpty();
    }

    List<Operation> snapshot() {
        return List.copyOf(operations);
    }
}
