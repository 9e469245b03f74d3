package io.tandem.internal.job.environment;

/** A rank's number and its job's size, from Tandem's variables or else a scheduler's. */
public record Place(int rank, int size) {
    public static final int MAX_RANKS = 16_384;

    private static final String RANK = "TANDEM_RANK";
    private static final String SIZE = "TANDEM_SIZE";
    private static final String KUBERNETES_RANK = "JOB_COMPLETION_INDEX";

    public static Place from(Variables variables) {
        boolean inStep = Slurm.isInStep(variables);
        boolean indexed = variables.has(KUBERNETES_RANK);
        if (!inStep && !indexed && !variables.has(RANK) && !variables.has(SIZE) && !variables.has(Endpoint.VARIABLE)) {
            return new Place(0, 1);
        }
        String sizeVariable = inStep && !variables.has(SIZE) ? Slurm.SIZE : SIZE;
        int size = variables.number(sizeVariable, "the number of ranks in the job", 1, MAX_RANKS);
        String rankVariable = RANK;
        if (!variables.has(RANK)) {
            if (size == 1) {
                return new Place(0, 1);
            }
            rankVariable = inStep ? Slurm.RANK : indexed ? KUBERNETES_RANK : RANK;
        }
        return new Place(variables.number(rankVariable, "this rank's number", 0, size - 1), size);
    }
}
