package io.mzmysql.replication.types;

import io.mzmysql.store.ColumnKind;
import io.mzmysql.store.Row;
import io.mzmysql.store.ValueOrder;
import io.mzmysql.store.Vector;
import org.jspecify.annotations.Nullable;

/**
 * A type that has a fixed size in the binlog and is stored as a long: by default, its own value.
 */
abstract class LongCodec implements Codec {
  final MySqlType type;

  /** The bytes that a value takes in a row image. */
  final int size;

  private final BinlogType logged;

  LongCodec(MySqlType type, BinlogType logged) {
    this.type = type;
    this.logged = logged;
    this.size = logged.fixedSize();
  }

  abstract long fromBinlog(byte[] event, int offset);

  long fromText(byte[] text, int start, int end) {
    return Digits.signed(text, start, end);
  }

  Object toValue(long stored) {
    return stored;
  }

  long toStored(Object value) {
    return (Long) value;
  }

  @Override
  public final MySqlType type() {
    return type;
  }

  @Override
  public final ColumnKind kind() {
    return ColumnKind.LONG;
  }

  @Override
  public ValueOrder order() {
    return ValueOrder.SIGNED;
  }

  @Override
  public final boolean accepts(BinlogType other) {
    return logged.equals(other);
  }

  @Override
  public final int readBinlog(byte[] event, int offset, Row row, int column) {
    row.setLong(column, fromBinlog(event, offset));
    return offset + size;
  }

  @Override
  public final void readText(byte[] text, int offset, int length, Row row, int column) {
    row.setLong(column, fromText(text, offset, offset + length));
  }

  @Override
  public final @Nullable Object get(Row row, int column) {
    return row.isNull(column) ? null : toValue(row.getLong(column));
  }

  @Override
  public final @Nullable Object get(Vector vector, int row) {
    return vector.isNull(row) ? null : toValue(vector.getLong(row));
  }

  @Override
  public final void set(@Nullable Object value, Row row, int column) {
    if (value == null) {
      row.setNull(column);
    } else {
      row.setLong(column, toStored(value));
    }
  }

  @Override
  public String literal(Row row, int column) {
    String text = ValueText.of(toValue(row.getLong(column)), type);
    return type.isTemporal() ? "'" + text + "'" : text;
  }
}
