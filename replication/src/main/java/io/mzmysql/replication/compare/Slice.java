package io.mzmysql.replication.compare;

import io.mzmysql.replication.copy.TableQueries;
import io.mzmysql.replication.mirror.KeySpan;
import io.mzmysql.replication.mirror.MirroredIndex;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.store.KeyPart;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.Scan;
import io.mzmysql.store.StoredColumn;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Visibility;
import java.util.ArrayList;
import java.util.List;

/**
 * The keys of a table after one whole key and up to another. A row of no columns is no limit.
 *
 * @param span the same bounds, for MySQL
 */
public record Slice(MirroredTable table, Row after, Row last, KeySpan span) {
  public static final Row OPEN = new Row(0);

  /**
   * Cuts a table at the mirror's own keys, if MySQL can read it by ranges in the mirror's order.
   */
  public static List<Slice> of(MirroredTable table, TableView stored, long rowsPerSlice) {
    TableLayout layout = table.knownLayout();
    TableQueries queries = new TableQueries(layout);
    List<Slice> slices = new ArrayList<>();
    Row after = OPEN;
    for (Row row : canCut(layout) ? keysAtEvery(rowsPerSlice, stored) : List.<Row>of()) {
      Row last = keyOf(row, layout.schema().key());
      slices.add(between(table, queries, after, last));
      after = last;
    }
    slices.add(between(table, queries, after, OPEN));
    return slices;
  }

  /** Whether MySQL can read the table by ranges, in the mirror's order. */
  public static boolean canCut(TableLayout layout) {
    MirroredIndex key = layout.key();
    return key != null
        && key.orderedParts() == key.parts().size()
        && new TableQueries(layout).hasSpans();
  }

  public static Slice whole(MirroredTable table) {
    return new Slice(table, OPEN, OPEN, KeySpan.ALL);
  }

  public static Slice between(MirroredTable table, TableQueries queries, Row after, Row last) {
    return new Slice(
        table, after, last, new KeySpan(queries.boundOfKey(after), queries.boundOfKey(last)));
  }

  /** Every so many rows, with only the key's columns set. The blocks between are not read. */
  private static List<Row> keysAtEvery(long step, TableView stored) {
    List<StoredColumn> columns = stored.schema().columns();
    List<Row> keys = new ArrayList<>();
    long skip = step - 1;
    for (Scan scan = stored.scan(KeyRange.ALL, false, Visibility.LIVE); scan.next(); ) {
      int rows = scan.to() - scan.from();
      for (; skip < rows; skip += step) {
        Row row = new Row(columns.size());
        for (KeyPart part : stored.schema().key()) {
          row.set(
              part.column(),
              scan.block().column(columns.get(part.column())),
              scan.from() + (int) skip);
        }
        keys.add(row.copy());
      }
      skip -= rows;
    }
    return keys;
  }

  /** The key's values alone, which share their bytes with the row. */
  public static Row keyOf(Row row, List<KeyPart> parts) {
    Row key = new Row(parts.size());
    for (int part = 0; part < parts.size(); part++) {
      key.set(part, row, parts.get(part).column());
    }
    return key;
  }

  /** The statement that reads the slice from MySQL. */
  public String query() {
    TableQueries queries = new TableQueries(table.knownLayout());
    return queries.hasSpans() ? queries.rows(span) : queries.all();
  }

  public RowCursor read(TableView stored, Visibility visibility) {
    return stored.rowsBetween(after, last, visibility);
  }
}
