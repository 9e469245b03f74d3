package io.tandem.internal.job.wire;

/** A rank's name among all jobs. */
public record Identity(long job, int rank) implements Comparable<Identity> {
    /** Makes a number of a job's id or a host's identity, by the hash FNV-1a. */
    public static long keyOf(String text) {
        long key = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            key = (key ^ text.charAt(i)) * 0x100000001b3L;
        }
        return key;
    }

    @Override
    public int compareTo(Identity other) {
        return job != other.job ? Long.compare(job, other.job) : Integer.compare(rank, other.rank);
    }
}
