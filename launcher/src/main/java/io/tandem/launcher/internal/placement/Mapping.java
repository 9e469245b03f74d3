package io.tandem.launcher.internal.placement;

/** The order in which ranks go to hosts. */
public enum Mapping {
    /** Fill one host, then the next. */
    SLOT,
    /** One rank to each host in turn. */
    NODE
}
