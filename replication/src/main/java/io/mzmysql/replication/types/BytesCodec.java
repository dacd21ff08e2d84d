package io.mzmysql.replication.types;

import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.Row;
import io.mzmysql.store.ValueOrder;
import io.mzmysql.store.Vector;
import org.jspecify.annotations.Nullable;

/** A type that is stored as bytes: by default, those that the text protocol sends. */
abstract class BytesCodec implements Codec {
  final MySqlType type;

  private final BinlogType logged;

  BytesCodec(MySqlType type, BinlogType logged) {
    this.type = type;
    this.logged = logged;
  }

  abstract Object toValue(byte[] array, int offset, int length);

  abstract byte[] toStored(Object value);

  @Override
  public final MySqlType type() {
    return type;
  }

  @Override
  public final ColumnKind kind() {
    return ColumnKind.BYTES;
  }

  @Override
  public ValueOrder order() {
    return ValueOrder.BYTES;
  }

  @Override
  public final boolean accepts(BinlogType other) {
    return logged.equals(other);
  }

  @Override
  public void readText(byte[] text, int offset, int length, Row row, int column) {
    row.setBytes(column, text, offset, length);
  }

  @Override
  public final @Nullable Object get(Row row, int column) {
    return row.isNull(column)
        ? null
        : toValue(row.array(column), row.offset(column), row.length(column));
  }

  @Override
  public final @Nullable Object get(Vector vector, int row) {
    return vector.isNull(row)
        ? null
        : toValue(vector.array(), vector.offset(row), vector.length(row));
  }

  @Override
  public final void set(@Nullable Object value, Row row, int column) {
    if (value == null) {
      row.setNull(column);
    } else {
      row.setBytes(column, toStored(value));
    }
  }
}
