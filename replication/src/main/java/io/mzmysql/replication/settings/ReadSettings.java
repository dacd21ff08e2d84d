package io.mzmysql.replication.settings;

import java.time.Duration;

/**
 * How one connection reads. Connections that differ only in these share a replicator.
 *
 * @param strong whether each statement first waits for all that MySQL has committed
 */
public record ReadSettings(
    boolean strong,
    Duration waitTimeout,
    boolean allowsQueryWhenMysqlLost,
    boolean queryWithFinal) {}
