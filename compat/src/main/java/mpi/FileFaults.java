package mpi;

import io.tandem.TandemException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gives MPI's error classes to what a file system refuses. */
final class FileFaults {
    private FileFaults() {}

    /** Returns a failure of a file with its class, and any other as it is. */
    static RuntimeException classified(RuntimeException failure) {
        return failure instanceof TandemException && failure.getCause() instanceof FileSystemException cause
                ? new Fault(errorClassOf(cause), failure)
                : failure;
    }

    static Path pathOf(@Nullable String filename) {
        if (filename == null || filename.isEmpty()) {
            throw new Fault(MPI.ERR_BAD_FILE, "the file's name is null or empty");
        }
        try {
            return Path.of(filename);
        } catch (InvalidPathException e) {
            throw new Fault(MPI.ERR_BAD_FILE, e);
        }
    }

    static int errorClassOf(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> MPI.ERR_NO_SUCH_FILE;
            case AccessDeniedException _ -> MPI.ERR_ACCESS;
            case FileAlreadyExistsException _ -> MPI.ERR_FILE_EXISTS;
            case FileSystemException other ->
                errorClassOf(String.valueOf(other.getReason()).toLowerCase(Locale.ROOT));
            default -> MPI.ERR_IO;
        };
    }

    /** Java has only the system's words for these. Where Windows has its own, they come second. */
    private static int errorClassOf(String reason) {
        if (reason.contains("no space left") || reason.contains("not enough space")) {
            return MPI.ERR_NO_SPACE;
        }
        if (reason.contains("quota")) {
            return MPI.ERR_QUOTA;
        }
        if (reason.contains("read-only") || reason.contains("write protected")) {
            return MPI.ERR_READ_ONLY;
        }
        if (reason.contains("file busy") || reason.contains("used by another process")) {
            return MPI.ERR_FILE_IN_USE;
        }
        return reason.matches(".*(name too long|not a directory|not a file|symbolic links|syntax is incorrect).*")
                ? MPI.ERR_BAD_FILE
                : MPI.ERR_IO;
    }
}
