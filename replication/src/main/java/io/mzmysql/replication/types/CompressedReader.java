package io.mzmysql.replication.types;

import io.mzmysql.store.Row;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** Reads MariaDB's COMPRESSED columns, whose values are logged as they lie on its disk. */
record CompressedReader(int prefixSize) implements BinlogReader {
  /** The bits of a value's first byte, which is 0 if the rest is not compressed. */
  private static final int LENGTH_SIZE = 0x07;

  private static final int NO_ZLIB_WRAPPER = 0x08;

  static @Nullable BinlogReader of(Codec codec, BinlogType logged) {
    boolean fits =
        switch (logged.code()) {
          case BinlogType.BLOB_COMPRESSED ->
              codec.accepts(new BinlogType(BinlogType.BLOB, logged.metadata()));
          case BinlogType.VARCHAR_COMPRESSED ->
              codec.accepts(new BinlogType(BinlogType.VARCHAR, logged.metadata() - 1));
          default -> false;
        };
    return fits ? new CompressedReader(logged.prefixSize()) : null;
  }

  @Override
  public int readBinlog(byte[] event, int offset, Row row, int column) {
    int start = offset + prefixSize;
    int end = start + (int) Bytes.littleEndian(event, offset, prefixSize);
    if (start == end) {
      row.setBytes(column, event, start, 0);
    } else if (event[start] == 0) {
      row.setBytes(column, event, start + 1, end - start - 1);
    } else {
      row.setBytes(column, inflate(event, start, end));
    }
    return end;
  }

  private static byte[] inflate(byte[] event, int start, int end) {
    int lengthSize = event[start] & LENGTH_SIZE;
    byte[] value = new byte[(int) Bytes.bigEndian(event, start + 1, lengthSize)];
    int body = start + 1 + lengthSize;
    Inflater inflater = new Inflater((event[start] & NO_ZLIB_WRAPPER) != 0);
    try {
      inflater.setInput(event, body, end - body);
      if (inflater.inflate(value) != value.length) {
        throw new IllegalArgumentException("A compressed value is shorter than it says");
      }
      return value;
    } catch (DataFormatException e) {
      throw new IllegalArgumentException("A compressed value is damaged", e);
    } finally {
      inflater.end();
    }
  }
}
