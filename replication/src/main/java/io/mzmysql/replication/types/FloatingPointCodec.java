package io.mzmysql.replication.types;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mzmysql.store.Row;

/** FLOAT and DOUBLE, stored as a double's bits, turned so that they order as the numbers do. */
final class FloatingPointCodec extends LongCodec {
  /** With so few characters the digits and their power of ten are exact, so one division is too. */
  private static final int EXACT_LENGTH = 15;

  FloatingPointCodec(MySqlType type) {
    super(
        type,
        type.kind() == MySqlType.Kind.FLOAT
            ? new BinlogType(BinlogType.FLOAT, Float.BYTES)
            : new BinlogType(BinlogType.DOUBLE, Double.BYTES));
  }

  @Override
  long fromBinlog(byte[] event, int offset) {
    long bits = Bytes.littleEndian(event, offset, size);
    return SortableDouble.encode(
        size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits));
  }

  /** The server rounds a FLOAT or a declared scale when it prints. Adding 0 would lose -0. */
  @Override
  public String selectExpression(String quotedColumn) {
    return quotedColumn + " * 1e0";
  }

  @Override
  long fromText(byte[] text, int start, int end) {
    double divisor = 1;
    boolean exact = end - start <= EXACT_LENGTH;
    boolean fraction = false;
    for (int i = start; exact && i < end; i++) {
      divisor *= fraction ? 10 : 1;
      fraction |= text[i] == '.';
      exact = text[i] != 'e';
    }
    return SortableDouble.encode(
        exact
            ? Math.copySign(Digits.signed(text, start, end) / divisor, text[start] == '-' ? -1 : 1)
            : Double.parseDouble(new String(text, start, end - start, ISO_8859_1)));
  }

  @Override
  Object toValue(long stored) {
    return SortableDouble.decode(stored);
  }

  @Override
  long toStored(Object value) {
    return SortableDouble.encode((Double) value);
  }

  @Override
  public String literal(Row row, int column) {
    String text = DoubleText.of(SortableDouble.decode(row.getLong(column)));
    return text.contains("e") ? text : text + "e0";
  }
}
