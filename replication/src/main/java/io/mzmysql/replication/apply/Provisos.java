package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.ddl.Altered.Proviso;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.RowCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks through the stored rows for values that ALTER TABLE replaced. */
final class Provisos {
  private Provisos() {}

  /** The reason to copy the table again; null if no row has such a value. */
  static @Nullable String broken(Writer writer, MirroredTable table, List<Proviso> provisos) {
    for (Proviso proviso : provisos) {
      for (MirroredColumn column : table.knownLayout().columns()) {
        if (column.definition().id() == proviso.columnId()
            && (column.asText() || holdsReplaced(writer, table, column, proviso))) {
          return proviso.reloadReason();
        }
      }
    }
    return null;
  }

  private static boolean holdsReplaced(
      Writer writer, MirroredTable table, MirroredColumn column, Proviso proviso) {
    int at = column.position();
    RowCursor rows = writer.transaction().table(table.storeId()).rows(KeyRange.ALL);
    while (rows.next()) {
      if (proviso.replaced().test(column.codec().get(rows.vector(at), rows.row(at)))) {
        return true;
      }
    }
    return false;
  }
}
