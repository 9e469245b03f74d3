package io.tandem;

/** What each rank of {@link Tandem#runLocal} does. */
@FunctionalInterface
public interface RankBody {
    void run(Session session) throws Exception;
}
