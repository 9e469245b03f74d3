package io.tandem.internal.job.wire;

/** What a rank can do with the name of a port. */
public enum NameAction {
    PUBLISH,
    UNPUBLISH,
    LOOK_UP
}
