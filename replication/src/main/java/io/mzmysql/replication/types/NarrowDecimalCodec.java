package io.mzmysql.replication.types;

import java.math.BigDecimal;

/** DECIMAL of up to 18 digits, stored as its unscaled value. */
final class NarrowDecimalCodec extends LongCodec {
  private final BinaryDecimal format;

  NarrowDecimalCodec(MySqlType type) {
    super(type, BinlogType.of(BinlogType.NEWDECIMAL, type.precision(), type.scale()));
    format = new BinaryDecimal(type.precision(), type.scale());
  }

  @Override
  long fromBinlog(byte[] event, int offset) {
    return format.readUnscaled(event, offset);
  }

  @Override
  Object toValue(long stored) {
    return BigDecimal.valueOf(stored, type.scale());
  }

  @Override
  long toStored(Object value) {
    return ((BigDecimal) value).movePointRight(type.scale()).longValueExact();
  }
}
