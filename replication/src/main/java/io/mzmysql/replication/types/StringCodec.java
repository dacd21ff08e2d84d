package io.mzmysql.replication.types;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.store.Row;
import io.mzmysql.store.ValueOrder;
import java.util.Arrays;

/** Text, binary strings, geometry and vectors, stored as the bytes that MySQL holds. */
final class StringCodec extends BytesCodec {
  private final int prefixSize;

  /** The length of a BINARY, whose trailing zeros the binlog leaves out; otherwise 0. */
  private final int paddedLength;

  StringCodec(MySqlType type) {
    super(type, logged(type));
    prefixSize = logged(type).prefixSize();
    paddedLength = type.kind() == MySqlType.Kind.BINARY ? type.precision() : 0;
  }

  private static BinlogType logged(MySqlType type) {
    int bytes = type.precision() * type.characterSet().maxBytes();
    return switch (type.kind()) {
      case CHAR, BINARY -> BinlogType.fixedString(bytes);
      case VARCHAR, VARBINARY -> new BinlogType(BinlogType.VARCHAR, bytes);
      case GEOMETRY -> new BinlogType(BinlogType.GEOMETRY, Integer.BYTES);
      case VECTOR -> new BinlogType(BinlogType.VECTOR, Integer.BYTES);
      default -> new BinlogType(BinlogType.BLOB, Long.bitCount(type.length()) / Byte.SIZE);
    };
  }

  @Override
  public int readBinlog(byte[] event, int offset, Row row, int column) {
    int start = offset + prefixSize;
    int length = (int) Bytes.littleEndian(event, offset, prefixSize);
    if (length < paddedLength) {
      byte[] padded = new byte[paddedLength];
      System.arraycopy(event, start, padded, 0, length);
      row.setBytes(column, padded);
    } else {
      row.setBytes(column, event, start, length);
    }
    return start + length;
  }

  @Override
  public ValueOrder order() {
    return type.collation().order();
  }

  @Override
  Object toValue(byte[] array, int offset, int length) {
    // Its unassigned codes are too many to have stand-ins.
    if (type.characterSet() == CharacterSet.GB18030
        && !CharacterSet.GB18030.isWellFormed(Arrays.copyOfRange(array, offset, offset + length))) {
      throw new UnsupportedValueException("reading a code of gb18030 that stands for no character");
    }
    if (type.characterSet() == CharacterSet.ASCII
        && !Bytes.isAscii(array, offset, offset + length)) {
      throw new UnsupportedValueException("reading a byte above 127 in ascii text");
    }
    return type.isText()
        ? type.characterSet().decode(array, offset, length)
        : Arrays.copyOfRange(array, offset, offset + length);
  }

  @Override
  byte[] toStored(Object value) {
    byte[] bytes = ValueText.bytes(value, type);
    return bytes.length < paddedLength ? Arrays.copyOf(bytes, paddedLength) : bytes;
  }

  @Override
  public String literal(Row row, int column) {
    String bytes = Quote.bytes(row.getBytes(column));
    return type.isText()
        ? "_" + type.characterSet() + " " + bytes + " COLLATE " + type.collation()
        : bytes;
  }
}
