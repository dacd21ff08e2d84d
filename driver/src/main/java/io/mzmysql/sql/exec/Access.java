package io.mzmysql.sql.exec;

import io.mzmysql.store.KeyRange;
import io.mzmysql.store.KeySet;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Visibility;
import java.util.List;

/**
 * A way to read a table: some ranges of its key or of an index.
 *
 * @param index a position among the secondary indexes, or {@link #KEY}
 * @param alternatives if there are any, the ranges are instead the keys that these find
 * @param conjuncts the conditions that narrow it
 */
record Access(
    int index,
    String indexName,
    Ranges ranges,
    boolean reverse,
    Step.Estimate estimate,
    List<Access> alternatives,
    List<Conjunct> conjuncts) {
  static final int KEY = -1;

  List<KeyRange> evaluate(TableView table, Run run) {
    if (alternatives.isEmpty()) {
      return ranges.evaluate(run, reverse);
    }
    KeySet keys = table.newKeySet();
    for (Access each : alternatives) {
      for (KeyRange range : each.evaluate(table, run)) {
        RowCursor rows = ScanStep.cursor(table, each.index, range, false, Visibility.LIVE);
        while (rows.next()) {
          run.checkCancelled();
          keys.add(rows);
        }
      }
    }
    return keys.ranges(reverse);
  }
}
