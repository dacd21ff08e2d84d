package io.mzmysql.replication.position;

/**
 * One transaction's identity, with its commit times in epoch microseconds.
 *
 * @param commitMicros when the server that sent it committed it
 * @param originalCommitMicros when its origin committed it: the same on every replica
 */
public record Gtid(GtidOrigin origin, long number, long commitMicros, long originalCommitMicros) {}
