package io.mzmysql.replication.binlog;

import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Position;

/**
 * How far a stream has got, at a moment between transactions.
 *
 * @param events the number received since the previous report
 * @param bytes the number received since the previous report
 */
public record StreamProgress(Position position, BinlogOffset offset, long events, long bytes) {}
