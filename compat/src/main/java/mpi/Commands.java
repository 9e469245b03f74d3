package mpi;

import io.tandem.Range;
import io.tandem.Spawn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the commands that MPI spawns into Tandem's, which are what follows {@code java}. */
final class Commands {
    /** Tells a spawned rank which of several commands it runs. */
    static final String NUMBER_PROPERTY = "tandem.mpi.appnum";

    private static final Pattern JAVA = Pattern.compile("(.*[/\\\\])?javaw?(\\.exe)?");

    private Commands() {}

    static List<Spawn> one(@Nullable String command, String @Nullable [] argv, int ranks, @Nullable Info info) {
        return requireAny(spread(words(command, argv), ranks, info));
    }

    static List<Spawn> several(
            String @Nullable [] commands, String @Nullable [][] argv, int @Nullable [] ranks, Info @Nullable [] infos) {
        String[] names = Fault.requireEntries(commands, 1, "commands");
        int count = names.length;
        int[] sizes = Fault.requireEntries(ranks, count, "numbers of processes");
        String[][] arguments = argv == null ? new String[count][] : Fault.requireEntries(argv, count, "argument lists");
        Info[] hints = infos == null ? new Info[count] : Fault.requireEntries(infos, count, "infos");
        List<Spawn> programs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            List<String> words = words(names[i], arguments[i]);
            words.addFirst("-D" + NUMBER_PROPERTY + "=" + i);
            programs.addAll(spread(words, sizes[i], hints[i]));
        }
        return requireAny(programs);
    }

    private static List<String> words(@Nullable String command, String @Nullable [] argv) {
        if (command == null || command.isBlank()) {
            throw new Fault(MPI.ERR_ARG, "the command to spawn is null or empty");
        }
        List<String> words = new ArrayList<>();
        if (!JAVA.matcher(command).matches()) {
            words.add(command);
        }
        for (int i = 0; argv != null && i < argv.length; i++) {
            if (argv[i] == null) {
                throw new Fault(MPI.ERR_ARG, "argument %d of %s is null".formatted(i, command));
            }
            words.add(argv[i]);
        }
        if (words.isEmpty()) {
            throw new Fault(MPI.ERR_ARG, "the command " + command + " needs a class to run among its arguments");
        }
        return words;
    }

    /** Deals the ranks in even blocks to the hosts that the info names. */
    private static List<Spawn> spread(List<String> words, int ranks, @Nullable Info info) {
        if (ranks < 0) {
            throw new Fault(MPI.ERR_ARG, "maxprocs " + ranks + " is negative");
        }
        String[] hosts = Info.merge(Map.of(), info).getOrDefault("host", "").split(",", -1);
        List<Spawn> programs = new ArrayList<>();
        for (int i = 0; i < hosts.length; i++) {
            int share = (int) Range.block(ranks, i, hosts.length).length();
            if (share > 0) {
                programs.add(new Spawn(share, words, hosts[i].isBlank() ? null : hosts[i].strip()));
            }
        }
        return programs;
    }

    private static List<Spawn> requireAny(List<Spawn> programs) {
        if (programs.isEmpty()) {
            throw new Fault(MPI.ERR_ARG, "maxprocs is 0, so there is nothing to spawn");
        }
        return programs;
    }
}
