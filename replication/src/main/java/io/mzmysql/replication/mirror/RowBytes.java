package io.mzmysql.replication.mirror;

import io.mzmysql.store.Row;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Writes a row without knowing its columns' kinds. */
public final class RowBytes {
  private static final int NULL = -1;
  private static final int NUMBER = 0;

  private RowBytes() {}

  public static void write(Row row, DataOutput out) throws IOException {
    out.writeShort(row.width());
    for (int column = 0; column < row.width(); column++) {
      int length = row.isNull(column) ? NULL : row.length(column);
      out.writeInt(length);
      if (length == NUMBER) {
        out.writeLong(row.getLong(column));
      } else if (length != NULL) {
        out.write(row.array(column), row.offset(column), length);
      }
    }
  }

  public static Row read(DataInput in) throws IOException {
    Row row = new Row(in.readUnsignedShort());
    for (int column = 0; column < row.width(); column++) {
      int length = in.readInt();
      if (length == NUMBER) {
        // A row holds no bytes and the number zero alike.
        row.setLong(column, in.readLong());
      } else if (length != NULL) {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        row.setBytes(column, bytes);
      }
    }
    return row;
  }
}
