package io.mzmysql.replication.verify;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.ddl.Expressions;
import io.mzmysql.store.Row;
import io.mzmysql.store.RowCursor;

/**
 * The virtual columns that follow the time zone, which are not compared. The mirror holds them in
 * the writer's zone and MySQL gives them in the reader's, from columns that are compared.
 */
final class UncomparedColumns {
  private final int[] positions;

  UncomparedColumns(TableLayout layout) {
    TableDefinition table = layout.definition();
    // The served definition of a column in textColumns has lost its type.
    positions =
        layout.columns().stream()
            .filter(c -> Expressions.followsTimeZone(table, table.column(c.name()).orElseThrow()))
            .mapToInt(MirroredColumn::position)
            .toArray();
  }

  void clear(Row row) {
    for (int position : positions) {
      row.setNull(position);
    }
  }

  void copy(RowCursor from, Row to) {
    for (int position : positions) {
      to.set(position, from.vector(position), from.row(position));
    }
  }
}
