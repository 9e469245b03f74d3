package io.tandem.internal.job.wire;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.news.SpawnOrder;

/** The kinds of {@link Packet} between a rank and the coordinator, with their fields. */
public enum Kind {
    /** From a rank, first: version, size, host. This and REFUSED are alike in every version. */
    HELLO,
    /** To a rank that has no place in the job: the reason. */
    REFUSED,
    /** To a rank: 1 if the job is confined to one host, else 0. */
    WELCOME,
    /** From a rank that opens a session: its {@link Host#identity} and {@link Contact}, and its {@link Terms}. */
    JOIN,
    /** To all ranks, once all have sent JOIN: the {@link Roster}. */
    ROSTER,
    /** To a rank that is early for the next job on this port. */
    REDIAL,
    /** From a rank whose time to join is up: the timeout, in words. */
    OUT_OF_TIME,
    /** From a rank that cannot go on: exit code, 1 if another's failure may have caused it, cause. */
    FAULT,
    /** From a rank whose link broke: peer, cause. */
    LOST,
    /** To all ranks: the job's first failure. */
    FAILED,
    /** To all ranks: the question's number and text. */
    QUESTION,
    /** From a rank: the question's number, 1 if it has an answer, and the answer. */
    ANSWER,
    /** From a rank: topic and data. */
    TELL,
    /** From a rank that has closed a session. */
    LEAVE,
    /** To all ranks when rank 0, the coordinator's host, has closed: the lifeline's end is no failure now. */
    HOST_LEFT,
    /** From a rank that closes while it handles an exception. */
    UNWINDING,
    /** From a rank that ends even a job that survives: as FAULT. */
    ABORT,
    /** From a rank of a job that survives, which leaves its session because of an exception. */
    DYING,
    /** From such a rank, which has declared a silent peer dead: peer, cause. */
    ACCUSE,
    /** To the ranks of a job that survives: a rank that has died. */
    DEAD,
    /** From a rank: the request's number, a {@link NameAction}, the name and a port. */
    NAME,
    /** From a rank: the request's number and a {@link SpawnOrder}. */
    SPAWN,
    /** To a rank: the request's number, 1 if it has succeeded, and the result or the cause. */
    REPLY,
    /** Between the leaders of two jobs: bytes. */
    MEETING,
    /** From a rank: the request's number, a question for all ranks, and the milliseconds that they have. */
    ASK
}
