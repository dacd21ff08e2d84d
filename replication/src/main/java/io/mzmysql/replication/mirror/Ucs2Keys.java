package io.mzmysql.replication.mirror;

import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.store.KeyRange;
import io.mzmysql.store.RowCursor;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Vector;
import io.mzmysql.store.Visibility;
import java.nio.ByteBuffer;

/**
 * The ucs2 columns of a table's key and indexes. Earlier versions of the driver sorted surrogates
 * elsewhere, so what they stored is in today's order only if these columns hold none.
 */
final class Ucs2Keys {
  private final int[] positions;

  Ucs2Keys(TableLayout layout) {
    positions =
        layout
            .sortedText()
            .filter(column -> column.type().characterSet() == CharacterSet.UCS2)
            .mapToInt(MirroredColumn::position)
            .toArray();
  }

  boolean exist() {
    return positions.length > 0;
  }

  boolean haveSurrogateIn(TableView stored) {
    for (int column : positions) {
      for (RowCursor rows = stored.rows(KeyRange.ALL, false, Visibility.HISTORY); rows.next(); ) {
        if (hasSurrogate(rows.vector(column), rows.row(column))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasSurrogate(Vector values, int row) {
    return !values.isNull(row)
        && ByteBuffer.wrap(values.getBytes(row))
            .asCharBuffer()
            .chars()
            .anyMatch(code -> Character.isSurrogate((char) code));
  }
}
