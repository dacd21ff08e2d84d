package io.mzmysql.replication.source;

import java.util.function.BooleanSupplier;

/**
 * What may end a statement's wait before {@code waitTimeout} does.
 *
 * @param timeoutMillis the statement's query timeout; 0 for none
 */
public record Wait(long timeoutMillis, BooleanSupplier cancelled) {
  public static final Wait UNLIMITED = new Wait(0, () -> false);
}
