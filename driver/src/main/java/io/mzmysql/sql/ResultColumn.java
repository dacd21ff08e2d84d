package io.mzmysql.sql;

import io.mzmysql.replication.types.MySqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result.
 *
 * @param origin null for a computed column
 * @param padded whether MySQL may send leading zeros that the type does not tell of
 */
public record ResultColumn(
    String label, MySqlType type, boolean nullable, @Nullable Origin origin, boolean padded) {
  public ResultColumn(String label, MySqlType type, boolean nullable) {
    this(label, type, nullable, null, false);
  }

  /**
   * The table or view whose column it is.
   *
   * @param alias the name by which the query knows the table
   */
  public record Origin(
      String database, String table, String alias, String column, boolean autoIncrement) {}
}
