package io.mzmysql.replication.poll;

import io.mzmysql.replication.schema.TableName;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What ends an attempt to poll because of one table. The attempt is made again. */
final class Setback extends SQLException {
  private static final long serialVersionUID = 1L;

  private final transient TableName table;
  private final @Nullable Exception fault;

  private Setback(TableName table, @Nullable Exception fault) {
    this.table = table;
    this.fault = fault;
  }

  static Setback byDdl(TableName table) {
    return new Setback(table, null);
  }

  static Setback byFault(TableName table, Exception fault) {
    return new Setback(table, fault);
  }

  TableName table() {
    return table;
  }

  /** Null if DDL came between, which is no fault of the table's. */
  @Nullable Exception fault() {
    return fault;
  }
}
