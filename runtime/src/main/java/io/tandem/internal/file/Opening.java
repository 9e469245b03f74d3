package io.tandem.internal.file;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tandem.Communicator;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens a file on all ranks or on none. Rank 0 goes first, since only one may create or empty it. */
public final class Opening {
    private static final Set<StandardOpenOption> ONLY_ONCE = Set.of(CREATE, CREATE_NEW, TRUNCATE_EXISTING);

    private @Nullable Disk disk;
    private @Nullable Draft draft;

    private Opening() {}

    public static OpenFile open(Communicator ranks, Path path, StandardOpenOption... given) {
        Set<StandardOpenOption> options = EnumSet.noneOf(StandardOpenOption.class);
        JointSteps steps = new JointSteps(ranks, path).attempt(() -> collect(given, options));
        steps.requireAlike("the set of options", options.toString());
        steps.requireOneName();
        Set<StandardOpenOption> first = EnumSet.copyOf(options);
        first.remove(DELETE_ON_CLOSE);
        Set<StandardOpenOption> later = EnumSet.copyOf(first);
        later.removeAll(ONLY_ONCE);
        Opening opening = new Opening();
        try {
            if (first.equals(later)) {
                steps.attempt(() -> opening.disk = Disk.open(path, later, later));
            } else {
                steps.onFirstRank(() -> opening.disk = Disk.open(path, first, later));
                if (ranks.rank() != 0) {
                    steps.attempt(() -> opening.disk = Disk.open(path, later, later));
                }
            }
            steps.settle(JointSteps.NOT_SHARED);
            return new OpenFile(ranks.duplicate(), path, Objects.requireNonNull(opening.disk), options, null);
        } catch (RuntimeException e) {
            throw opening.undo(e);
        }
    }

    public static OpenFile replace(Communicator ranks, Path path) {
        Opening opening = new Opening();
        JointSteps steps = new JointSteps(ranks, path);
        steps.attempt(() -> opening.draft = Draft.beside(path));
        // The other ranks would find rank 0's draft all the same, and their own files would never appear.
        steps.requireOneName();
        Draft own = Objects.requireNonNull(opening.draft);
        Draft draft = own.named(steps.textOf(0, own.name()));
        opening.draft = draft;
        try {
            steps.onFirstRank(() -> opening.disk = draft.create());
            if (ranks.rank() != 0) {
                steps.attempt(() -> opening.disk = draft.open());
            }
            steps.settle(JointSteps.NOT_SHARED);
            return new OpenFile(ranks.duplicate(), path, Objects.requireNonNull(opening.disk), Draft.OPTIONS, draft);
        } catch (RuntimeException e) {
            throw opening.undo(e);
        }
    }

    private static void collect(StandardOpenOption[] given, Set<StandardOpenOption> options) {
        Collections.addAll(options, given);
        if (options.contains(APPEND)) {
            throw new IllegalArgumentException("APPEND cannot be used, since each access names its place");
        }
        if (!options.contains(WRITE)) {
            if (!Collections.disjoint(options, ONLY_ONCE)) {
                throw new IllegalArgumentException("the options " + options + " need WRITE too");
            }
            options.add(READ);
        }
    }

    private RuntimeException undo(RuntimeException failure) {
        try {
            if (disk != null) {
                disk.close();
            }
            if (draft != null) {
                draft.discard();
            }
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }
}
