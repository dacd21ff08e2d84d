package io.mzmysql.jdbc.session;

import java.sql.Connection;
import java.util.Arrays;
import java.util.Optional;

/** The isolation levels. A mirror holds only committed rows, so the two weakest read alike. */
public enum Isolation {
  READ_UNCOMMITTED(Connection.TRANSACTION_READ_UNCOMMITTED),
  READ_COMMITTED(Connection.TRANSACTION_READ_COMMITTED),
  REPEATABLE_READ(Connection.TRANSACTION_REPEATABLE_READ),
  SERIALIZABLE(Connection.TRANSACTION_SERIALIZABLE);

  private final int jdbcLevel;

  Isolation(int jdbcLevel) {
    this.jdbcLevel = jdbcLevel;
  }

  public static Optional<Isolation> ofJdbc(int level) {
    return Arrays.stream(values()).filter(isolation -> isolation.jdbcLevel == level).findAny();
  }

  /** The level of a value of {@code transaction_isolation}: its label or its number. */
  static Optional<Isolation> named(String value) {
    return Arrays.stream(values())
        .filter(
            level ->
                level.label().equalsIgnoreCase(value)
                    || Integer.toString(level.ordinal()).equals(value))
        .findAny();
  }

  public int jdbcLevel() {
    return jdbcLevel;
  }

  public String label() {
    return name().replace('_', '-');
  }

  /** Whether all statements of a transaction read the state of its first. */
  boolean keepsState() {
    return compareTo(REPEATABLE_READ) >= 0;
  }
}
