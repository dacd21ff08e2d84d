package io.mzmysql.replication.status;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a source's history.
 *
 * @param hint what to do about the error, or what the source did
 */
public record StatusChange(
    Instant occurredAt, SourceState state, @Nullable String error, @Nullable String hint) {}
