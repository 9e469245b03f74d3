package io.tandem;

/**
 * How much one thread has put on and taken off a session's links, frame headers included. Past the first 1,024 threads,
 * the rest are summed in one entry whose id is 0.
 */
public record ThreadTraffic(long threadId, String threadName, long bytesSent, long bytesReceived) {}
