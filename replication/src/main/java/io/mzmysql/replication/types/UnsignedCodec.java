package io.mzmysql.replication.types;

import io.mzmysql.store.Row;
import io.mzmysql.store.ValueOrder;

/** A type whose values are unsigned numbers underneath, and are copied as such. */
abstract class UnsignedCodec extends LongCodec {
  UnsignedCodec(MySqlType type, BinlogType logged) {
    super(type, logged);
  }

  @Override
  public final ValueOrder order() {
    return ValueOrder.UNSIGNED;
  }

  @Override
  public final String selectExpression(String quotedColumn) {
    return "CAST(" + quotedColumn + " AS UNSIGNED)";
  }

  @Override
  public final String literal(Row row, int column) {
    return Long.toUnsignedString(row.getLong(column));
  }
}
