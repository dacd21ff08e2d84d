package io.mzmysql.replication.verify;

import io.mzmysql.replication.schema.TableName;

/**
 * The outcome of comparing a table with MySQL.
 *
 * @param rowsCompared the rows that MySQL gave
 * @param missing rows that only MySQL has
 * @param extra rows that only the mirror has
 * @param different keys under which the two have other values; a table with no key counts a changed
 *     row as missing and as extra
 */
public record Differences(
    TableName table, long rowsCompared, long missing, long extra, long different) {

  /** Whether the mirror has exactly MySQL's rows. */
  public boolean isEmpty() {
    return missing == 0 && extra == 0 && different == 0;
  }

  /** The same outcome, under the name by which queries know the table. */
  public Differences named(TableName name) {
    return new Differences(name, rowsCompared, missing, extra, different);
  }

  Differences plus(Differences other) {
    return new Differences(
        table,
        rowsCompared + other.rowsCompared,
        missing + other.missing,
        extra + other.extra,
        different + other.different);
  }
}
