package io.mzmysql.replication.poll;

import io.mzmysql.replication.copy.TextRows;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.store.Row;
import java.sql.SQLException;

/** The hash and the size of the row that was just read. */
final class Digest {
  private static final Codec NUMBER = Codec.of(MySqlType.BIGINT);

  private final Row number = new Row(1);
  private final int columns;
  private long bytes;

  Digest(TableLayout layout) {
    columns = layout.columns().size();
  }

  /** Takes the hash, which follows the row's values in the result. */
  void read(Row row, TextRows result) throws SQLException {
    result.readValue(NUMBER, number, 0);
    if (number.isNull(0)) {
      throw new SQLException(
          "MySQL cannot hash one of its rows. Raise max_allowed_packet on the server.", "55000");
    }
    bytes = 0;
    for (int column = 0; column < columns; column++) {
      bytes += Math.max(Long.BYTES, row.length(column));
    }
  }

  long hash() {
    return number.getLong(0);
  }

  long bytes() {
    return bytes;
  }
}
