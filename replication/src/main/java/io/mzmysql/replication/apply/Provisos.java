package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.ddl.Altered.Proviso;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.Scan;
import io.mzmysql.store.StoredColumn;
import io.mzmysql.store.Vector;
import io.mzmysql.store.Visibility;
import java.util.List;
import java.util.function.LongPredicate;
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
    StoredColumn stored = table.knownLayout().schema().columns().get(column.position());
    LongPredicate replaced = proviso.replaced();
    Scan scan =
        writer.transaction().table(table.storeId()).scan(KeyRange.ALL, false, Visibility.LIVE);
    while (scan.next()) {
      Vector values = scan.block().column(stored);
      for (int row = scan.from(); row < scan.to(); row++) {
        if (values.isNull(row)
            ? replaced == null
            : replaced != null && replaced.test(values.getLong(row))) {
          return true;
        }
      }
    }
    return false;
  }
}
