package io.mzmysql.replication.types;

import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import io.mzmysql.store.Row;
import org.jspecify.annotations.Nullable;

/**
 * Reads TIME, DATETIME and TIMESTAMP in the formats of tables made before MariaDB 10.1: whole
 * seconds as in MySQL 5.5, and fractions as in MariaDB 5.3.
 */
record OldTemporalReader(int code, int scale, int size) implements BinlogReader {
  static @Nullable BinlogReader of(MySqlType type, BinlogType logged) {
    int code =
        switch (type.kind()) {
          case TIME -> BinlogType.TIME;
          case DATETIME -> BinlogType.DATETIME;
          case TIMESTAMP -> BinlogType.TIMESTAMP;
          default -> -1;
        };
    return code == logged.code()
        ? new OldTemporalReader(code, type.scale(), logged.sizedFor(type).fixedSize())
        : null;
  }

  @Override
  public int readBinlog(byte[] event, int offset, Row row, int column) {
    row.setLong(
        column,
        scale == 0
            ? whole(Bytes.littleEndian(event, offset, size))
            : fractional(Bytes.bigEndian(event, offset, size)));
    return offset + size;
  }

  /** Seconds since the epoch, or else the decimal digits of the fields. */
  private long whole(long value) {
    if (code == BinlogType.TIMESTAMP) {
      return timestamp(value, 0);
    }
    if (code == BinlogType.TIME) {
      int signed = (int) value << Byte.SIZE >> Byte.SIZE;
      return Integer.signum(signed) * clock(Math.abs(signed));
    }
    int date = (int) (value / 1_000_000);
    return DateTimes.withTime(
        DateTimes.of(date / 10_000, date / 100 % 100, date % 100),
        clock((int) (value % 1_000_000)));
  }

  private long fractional(long value) {
    int unit = Times.unit(scale);
    if (code == BinlogType.TIMESTAMP) {
      int fractionBits = Byte.SIZE * (size - Integer.BYTES);
      return timestamp(value >> fractionBits, (int) (value & ((1 << fractionBits) - 1)) * unit);
    }
    long micros = value * unit;
    if (code == BinlogType.TIME) {
      return micros - (Times.MAX + Times.SECOND);
    }
    int days = (int) (micros / Times.DAY);
    return DateTimes.withTime(
        DateTimes.of(days / 32 / 13, days / 32 % 13, days % 32), micros % Times.DAY);
  }

  private static long timestamp(long second, int micros) {
    return second == 0 && micros == 0 ? DateTimes.ZERO : DateTimes.ofEpochSecond(second, micros);
  }

  private static long clock(int digits) {
    return Times.of(false, digits / 10_000, digits / 100 % 100, digits % 100, 0);
  }
}
