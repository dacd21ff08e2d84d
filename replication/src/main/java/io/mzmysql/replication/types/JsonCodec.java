package io.mzmysql.replication.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.types.json.CopiedJson;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonBinary;
import io.mzmysql.replication.types.json.JsonStorage;
import io.mzmysql.store.Row;

/** JSON, stored as {@link JsonStorage} says. */
final class JsonCodec extends BytesCodec {
  private final JsonStorage storage;

  JsonCodec(MySqlType type) {
    super(type, new BinlogType(BinlogType.JSON, Integer.BYTES));
    storage = JsonStorage.of(type);
  }

  @Override
  public int readBinlog(byte[] event, int offset, Row row, int column) {
    int start = offset + Integer.BYTES;
    int length = (int) Bytes.littleEndian(event, offset, Integer.BYTES);
    row.setBytes(column, JsonBinary.toStored(event, start, length, storage));
    return start + length;
  }

  @Override
  public String selectExpression(String quotedColumn) {
    return CopiedJson.select(quotedColumn, storage);
  }

  @Override
  public void readText(byte[] text, int offset, int length, Row row, int column) {
    if (CopiedJson.isPlain(text, offset, length)) {
      row.setBytes(column, text, offset, length);
    } else {
      row.setBytes(column, CopiedJson.toStored(text, offset, length, storage));
    }
  }

  @Override
  Object toValue(byte[] array, int offset, int length) {
    return storage.read(array, offset, length);
  }

  @Override
  byte[] toStored(Object value) {
    return storage.write((Json) value);
  }

  /** Only the text: see {@link JsonStorage#exceedsText}. */
  @Override
  public String literal(Row row, int column) {
    Json document = storage.read(row.array(column), row.offset(column), row.length(column));
    return "CAST(_utf8mb4 " + Quote.bytes(document.toString().getBytes(UTF_8)) + " AS JSON)";
  }
}
