package io.mzmysql.sql.exec;

import java.util.List;

/**
 * A way to read a table: some ranges of its key or of an index.
 *
 * @param index a position among the secondary indexes, or {@link #KEY}
 */
record Access(int index, String indexName, Ranges ranges, boolean reverse, Step.Estimate estimate) {
  static final int KEY = -1;

  /** The conditions that narrow it. */
  List<Conjunct> conjuncts() {
    return ranges.restrictions().stream().map(Restriction::source).toList();
  }
}
