package io.mzmysql.replication.types;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.types.text.FixedBinary;
import io.mzmysql.store.Row;
import io.mzmysql.store.ValueOrder;

/** MariaDB's UUID, INET4 and INET6, which are logged as BINARY and stored as their text. */
final class FixedBinaryCodec extends BytesCodec {
  private final FixedBinary form;

  FixedBinaryCodec(MySqlType type, FixedBinary form) {
    super(type, BinlogType.fixedString(form.size()));
    this.form = form;
  }

  @Override
  public int readBinlog(byte[] event, int offset, Row row, int column) {
    int length = event[offset];
    byte[] value = new byte[form.size()]; // Trailing zeros are left out.
    System.arraycopy(event, offset + 1, value, 0, length);
    row.setBytes(column, toStored(form.text(value)));
    return offset + 1 + length;
  }

  @Override
  public ValueOrder order() {
    return form;
  }

  @Override
  Object toValue(byte[] array, int offset, int length) {
    return new String(array, offset, length, US_ASCII);
  }

  @Override
  byte[] toStored(Object value) {
    return ((String) value).getBytes(US_ASCII);
  }

  @Override
  public String literal(Row row, int column) {
    return Quote.shown(new String(row.getBytes(column), US_ASCII));
  }
}
