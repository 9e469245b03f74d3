package io.tandem.internal.window;

/**
 * One rank's part of a window, as the other ranks know it.
 *
 * @param windowId the owner's number for the window
 * @param elementBytes the unit of offsets into it
 * @param poolAddress where ranks of the same host can reach it, if it is in the owner's pool
 */
record Part(int member, int worldRank, int windowId, long bytes, long elementBytes, long poolAddress) {}
