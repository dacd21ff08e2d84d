package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.store.Backfill;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.StoredColumn;
import java.util.List;
import java.util.function.Function;

/** Moves a table's rows to a new store table, for a change of key that leaves the values alone. */
final class Rebuild {
  private Rebuild() {}

  /** Returns {@code next}, whose layout follows from the old one, as it is now stored. */
  static MirroredTable run(Writer writer, MirroredTable old, MirroredTable next) {
    TableLayout layout = next.knownLayout().afresh();
    long storeId = writer.createTable(layout.schema(), false);
    List<StoredColumn> from = old.knownLayout().schema().columns();
    List<StoredColumn> to = next.knownLayout().schema().columns();
    List<Function<Row, Row>> values =
        to.stream().limit(layout.columns().size()).map(column -> valueOf(column, from)).toList();
    TableWriter target = new TableWriter(writer, storeId, layout);
    Change insert = new Change(layout.newRow(), layout.newRow());
    insert.hasAfter = true;
    Row row = old.knownLayout().newRow();
    for (RowCursor rows = writer.transaction().table(old.storeId()).rows(KeyRange.ALL);
        rows.next(); ) {
      rows.read(row);
      for (int i = 0; i < values.size(); i++) {
        insert.after.set(i, values.get(i).apply(row), 0);
      }
      target.apply(insert);
    }
    return next.withLayout(layout, next.excluded()).running(storeId);
  }

  /** Gives a column's value for an old row, as a row of one. */
  private static Function<Row, Row> valueOf(StoredColumn column, List<StoredColumn> old) {
    int position = old.stream().map(StoredColumn::id).toList().indexOf(column.id());
    Row value = new Row(1);
    if (position >= 0) {
      return row -> {
        value.set(0, row, position);
        return value;
      };
    }
    if (column.backfill() instanceof Backfill.Converted converted) {
      return valueOf(converted.former(), old)
          .andThen(
              former -> {
                converted.conversion().convert(former);
                return former;
              });
    }
    return row -> ((Backfill.Constant) column.backfill()).value();
  }
}
