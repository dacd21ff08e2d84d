package io.mzmysql.sql;

import io.mzmysql.replication.types.MySqlType;
import org.jspecify.annotations.Nullable;

/** What is given for a {@code ?}: a run-time value, and the type that it is read with. */
public record Argument(@Nullable Object value, MySqlType type) {}
