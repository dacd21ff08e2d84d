package io.mzmysql.replication.status;

import org.jspecify.annotations.Nullable;

/**
 * A source's counters. Those of the stream start with its replicator.
 *
 * @param messagesReceived binlog events
 * @param updatesStaged row changes applied from the binlog
 * @param updatesCommitted those of them that are durable
 * @param offsetKnown the number of transactions that MySQL has executed
 * @param offsetCommitted the number of transactions that the mirror holds
 * @param binlogRetentionSeconds null when binlogs never expire
 */
public record SourceStatistics(
    long messagesReceived,
    long bytesReceived,
    long updatesStaged,
    long updatesCommitted,
    long snapshotRecordsKnown,
    long snapshotRecordsStaged,
    boolean snapshotCommitted,
    long offsetKnown,
    long offsetCommitted,
    @Nullable Long binlogRetentionSeconds) {}
