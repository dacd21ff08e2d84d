package io.mzmysql.replication.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonBinary;
import io.mzmysql.store.Row;

/** JSON, stored as MySQL's text, which is all that a copy can see. */
final class JsonCodec extends BytesCodec {
  JsonCodec(MySqlType type) {
    super(type, new BinlogType(BinlogType.JSON, Integer.BYTES));
  }

  @Override
  public int readBinlog(byte[] event, int offset, Row row, int column) {
    int start = offset + Integer.BYTES;
    int length = (int) Bytes.littleEndian(event, offset, Integer.BYTES);
    row.setBytes(column, JsonBinary.toText(event, start, length));
    return start + length;
  }

  @Override
  Object toValue(byte[] array, int offset, int length) {
    return Json.parsePrinted(new String(array, offset, length, UTF_8));
  }

  @Override
  byte[] toStored(Object value) {
    return value.toString().getBytes(UTF_8);
  }

  @Override
  public String literal(Row row, int column) {
    return "CAST(_utf8mb4 " + Quote.bytes(row.getBytes(column)) + " AS JSON)";
  }
}
