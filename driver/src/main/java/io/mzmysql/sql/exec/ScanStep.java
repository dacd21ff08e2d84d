package io.mzmysql.sql.exec;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.scalar.Timestamps;
import io.mzmysql.sql.tree.Relation.Read;
import io.mzmysql.sql.tree.Relation.TableScan;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Visibility;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads ranges of a table. A value is decoded only if something reads its slot. */
final class ScanStep extends Step {
  private final TableScan scan;
  private final Access access;
  private final Column[] columns;
  private List<KeyRange> ranges = List.of();
  private int nextRange;
  private @Nullable TableView table;
  private @Nullable RowCursor cursor;

  ScanStep(Run run, TableScan scan, List<Read> reads, Access access) {
    super(run, access.estimate(), List.of());
    this.scan = scan;
    this.access = access;
    columns = reads.stream().map(Column::new).toArray(Column[]::new);
  }

  static RowCursor cursor(
      TableView table, int index, KeyRange range, boolean reverse, Visibility visibility) {
    return index == Access.KEY
        ? table.rows(range, reverse, visibility)
        : table.rowsByIndex(index, range, reverse);
  }

  @Override
  public void open() {
    if (table == null) {
      table = run.snapshot().read(scan.table());
      run.atEnd(() -> table = null);
    }
    ranges = access.evaluate(requireNonNull(table), run);
    nextRange = 0;
    cursor = null;
  }

  @Override
  public boolean next() {
    run.checkCancelled();
    while (cursor == null || !cursor.next()) {
      if (nextRange == ranges.size()) {
        return false;
      }
      KeyRange range = ranges.get(nextRange++);
      cursor =
          cursor(requireNonNull(table), access.index(), range, access.reverse(), scan.visibility());
    }
    for (Column column : columns) {
      run.set(column.slot, column);
    }
    return true;
  }

  @Override
  public void close() {
    cursor = null;
    ranges = List.of();
  }

  @Override
  String describe() {
    if (!access.alternatives().isEmpty()) {
      return access.alternatives().stream()
          .map(Access::indexName)
          .distinct()
          .collect(Collectors.joining(", ", "Index merge on " + scan.alias() + " using ", ""));
    }
    Ranges used = access.ranges();
    boolean whole = used.restrictions().isEmpty();
    String how = used.boundCount() > 0 ? "Index range scan" : whole ? "Index scan" : "Index lookup";
    String what =
        whole && access.index() == Access.KEY
            ? "Table scan on " + scan.alias()
            : how + " on " + scan.alias() + " using " + access.indexName();
    return access.reverse() ? what + " (reverse)" : what;
  }

  private final class Column extends Run.Lazy {
    final int slot;
    private final int position;
    private final @Nullable Codec codec;
    private final boolean zoned;

    Column(Read read) {
      slot = read.slot().index();
      position = read.position();
      codec = position < 0 ? null : scan.table().knownLayout().columns().get(position).codec();
      zoned = read.slot().type().kind() == MySqlType.Kind.TIMESTAMP;
    }

    @Override
    @Nullable Object read() {
      RowCursor row = requireNonNull(cursor);
      if (codec == null) {
        return position == Read.VERSION ? row.version() : row.isDelete() ? -1L : 1L;
      }
      Object value = codec.get(row.vector(position), row.row(position));
      return zoned ? Timestamps.toLocal(value, run.session().zone()) : value;
    }
  }
}
