package io.mzmysql.store;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * All tables with their parts. Ordinary transactions leave it as it is, so publishing one costs the
 * same with any number of tables.
 */
final class Layout {
  private final Map<Long, TableState> tables;
  private final long horizon;
  private final AtomicInteger pins = new AtomicInteger();

  Layout(Map<Long, TableState> tables, long horizon) {
    this.tables = tables;
    this.horizon = horizon;
  }

  Map<Long, TableState> tables() {
    return tables;
  }

  TableState table(long id) {
    TableState table = tables.get(id);
    if (table == null) {
      throw new IllegalArgumentException("No stored table has the id " + id);
    }
    return table;
  }

  /** What was superseded by this version has expired. */
  long horizon() {
    return horizon;
  }

  AtomicInteger pins() {
    return pins;
  }
}
