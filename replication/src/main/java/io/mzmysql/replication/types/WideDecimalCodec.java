package io.mzmysql.replication.types;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mzmysql.store.Row;
import java.math.BigDecimal;

/** DECIMAL of more than 18 digits, stored in MySQL's binary form. */
final class WideDecimalCodec extends BytesCodec {
  private final BinaryDecimal format;
  private final int size;

  WideDecimalCodec(MySqlType type) {
    super(type, BinlogType.of(BinlogType.NEWDECIMAL, type.precision(), type.scale()));
    format = new BinaryDecimal(type.precision(), type.scale());
    size = format.size();
  }

  @Override
  public int readBinlog(byte[] event, int offset, Row row, int column) {
    row.setBytes(column, event, offset, size);
    return offset + size;
  }

  @Override
  public void readText(byte[] text, int offset, int length, Row row, int column) {
    row.setBytes(column, format.write(text, offset, offset + length));
  }

  @Override
  Object toValue(byte[] array, int offset, int length) {
    return format.read(array, offset);
  }

  @Override
  byte[] toStored(Object value) {
    byte[] text = ((BigDecimal) value).setScale(type.scale()).toPlainString().getBytes(ISO_8859_1);
    return format.write(text, 0, text.length);
  }

  @Override
  public String literal(Row row, int column) {
    return format.read(row.array(column), row.offset(column)).toPlainString();
  }
}
