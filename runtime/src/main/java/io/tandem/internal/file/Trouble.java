package io.tandem.internal.file;

import io.tandem.TandemException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The kinds of failure that one rank can tell another of, so that both throw the same exception. */
enum Trouble {
    MISSING,
    DENIED,
    EXISTS,
    OTHER_IO,
    BAD_STATE,
    BAD_ARGUMENT;

    static Trouble of(Exception failure) {
        return switch (failure) {
            case NoSuchFileException _ -> MISSING;
            case AccessDeniedException _ -> DENIED;
            case FileAlreadyExistsException _ -> EXISTS;
            case IOException _ -> OTHER_IO;
            case IllegalStateException _, TandemException _ -> BAD_STATE;
            default -> BAD_ARGUMENT;
        };
    }

    static String describe(Exception failure) {
        String text = switch (failure) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "exists already";
            case FileSystemException other -> other.getReason();
            default -> failure.getMessage();
        };
        return Objects.requireNonNullElse(text, failure.toString());
    }

    /** Returns the exception of a call that this rank made alone. */
    static RuntimeException exception(Path path, IOException failure) {
        return of(failure).exception(path, describe(failure), failure);
    }

    RuntimeException exception(Path path, String text, @Nullable Exception own) {
        String name = path.toString();
        return switch (this) {
            case MISSING -> refusal(new NoSuchFileException(name, null, text), own);
            case DENIED -> refusal(new AccessDeniedException(name, null, text), own);
            case EXISTS -> refusal(new FileAlreadyExistsException(name, null, text), own);
            case OTHER_IO -> refusal(new FileSystemException(name, null, text), own);
            case BAD_STATE -> new IllegalStateException(name + ": " + text, own);
            case BAD_ARGUMENT -> new IllegalArgumentException(name + ": " + text, own);
        };
    }

    private static TandemException refusal(FileSystemException cause, @Nullable Exception own) {
        cause.initCause(own);
        return new TandemException(
                TandemException.Reason.FILE_FAILED, cause.getFile() + ": " + cause.getReason(), cause);
    }
}
