package io.mzmysql.replication.status;

import io.mzmysql.replication.position.Position;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A source's condition now. A component is null until it is known.
 *
 * @param visible the position that queries see
 * @param upstream MySQL's position when last asked
 * @param lag how far the visible state trails MySQL; zero when caught up
 */
public record SourceStatus(
    StatusChange last,
    @Nullable Position visible,
    @Nullable Position upstream,
    @Nullable Long transactionsBehind,
    @Nullable Duration lag,
    @Nullable Instant lastHeartbeatAt) {}
