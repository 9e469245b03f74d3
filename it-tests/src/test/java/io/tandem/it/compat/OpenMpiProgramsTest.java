package io.tandem.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenMpiProgramsTest {
    @Test
    void programRunsToItsEndInSilence() {
        Outcome outcome =
                Command.tandemRun(MpiProgram.class, "-np", 3).with("tour").run().succeeded();

        assertThat(outcome.stdoutLines())
                .containsExactlyInAnyOrder(
                        "rank 0 of 3: total 6, error 1, from 2",
                        "rank 1 of 3: total 6, error 1, from 0",
                        "rank 2 of 3: total 6, error 1, from 1");
        assertThat(outcome.stderr()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"mistake, 6, MPI_ERR_RANK: destination 99", "local-mistake, 2, MPI_ERR_COUNT: count -1"})
    void errorEndsTheJobWithItsMessageAndTheUsersStack(String choice, int errorClass, String message) {
        Outcome outcome =
                Command.tandemRun(MpiProgram.class, "-np", 3).with(choice).run();

        assertThat(outcome.exitCode()).isEqualTo(errorClass);
        assertThat(outcome.stderr())
                .containsSubsequence("Rank 1 ends the job", message, "MpiProgram.onRankOne")
                .containsOnlyOnce("ends the job, because");
        assertThat(outcome.stdout()).isEmpty();
    }

    @Test
    void anExceptionIsNotHiddenByWhatAFinallyBlockCloses() {
        Outcome outcome =
                Command.tandemRun(MpiProgram.class, "-np", 3).with("throw").run();

        assertThat(outcome.exitCode()).isOne();
        assertThat(outcome.stderr())
                .containsPattern("tandem: rank 1 on .* threw java.lang.ArithmeticException: the real cause");
    }

    @Test
    void aCallThatFailsInFinallyShowsTheExceptionThatItReplaces() {
        Outcome outcome =
                Command.tandemRun(MpiProgram.class, "-np", 2).with("replace").run();

        assertThat(outcome.exitCode()).isNotZero();
        assertThat(outcome.stderr()).contains("java.lang.ArithmeticException: the real cause");
    }

    @Test
    void abortEndsTheJobWithItsCode() {
        Outcome outcome =
                Command.tandemRun(MpiProgram.class, "-np", 3).with("abort").run();

        assertThat(outcome.exitCode()).isEqualTo(42);
        assertThat(outcome.stdout()).isEmpty();
    }

    /** The source launcher gives the program a class loader of its own, which package mpi cannot see. */
    @Test
    void sourceFileKeepsAttributesOfItsOwnClasses(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Notes.java"), """
            import mpi.*;

            public class Notes {
                record Note(String text) implements java.io.Serializable {}

                public static void main(String[] args) throws MPIException {
                    MPI.Init(args);
                    int key = Comm.createKeyval();
                    MPI.COMM_WORLD.setAttr(key, new Note("kept"));
                    System.out.println(((Note) MPI.COMM_WORLD.dup().getAttr(key)).text());
                    MPI.Finalize();
                }
            }
            """);

        assertThat(Command.tandem("run", "-np", 1, source).run().succeeded().stdoutLines())
                .containsExactly("kept");
    }
}
