package io.mzmysql.replication.types;

import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;

/** DATE, DATETIME and TIMESTAMP; the last is stored as its date and time in UTC. */
final class DateTimeCodec extends LongCodec {
  private static final int DATE_LENGTH = "2020-01-31".length();
  private static final long DATETIME_BIAS = 1L << 39;

  private final int fractionSize;
  private final int fractionUnit;

  DateTimeCodec(MySqlType type) {
    super(type, new BinlogType(code(type), type.scale()));
    fractionSize = (type.scale() + 1) / 2;
    fractionUnit = Times.unit(2 * fractionSize);
  }

  private static int code(MySqlType type) {
    return switch (type.kind()) {
      case DATE -> BinlogType.DATE;
      case DATETIME -> BinlogType.DATETIME2;
      default -> BinlogType.TIMESTAMP2;
    };
  }

  @Override
  long fromBinlog(byte[] event, int offset) {
    if (type.kind() == MySqlType.Kind.DATE) {
      int date = (int) Bytes.littleEndian(event, offset, size);
      return DateTimes.of(date >> 9, (date >> 5) & 15, date & 31);
    }
    int wholeSize = size - fractionSize;
    long whole = Bytes.bigEndian(event, offset, wholeSize);
    int micros = (int) Bytes.bigEndian(event, offset + wholeSize, fractionSize) * fractionUnit;
    if (type.kind() == MySqlType.Kind.DATETIME) {
      return ((whole - DATETIME_BIAS) << 24) | micros;
    }
    return whole == 0 ? DateTimes.ZERO : DateTimes.ofEpochSecond(whole, micros);
  }

  @Override
  long fromText(byte[] text, int start, int end) {
    int year = Digits.two(text, start) * 100 + Digits.two(text, start + 2);
    long date = DateTimes.of(year, Digits.two(text, start + 5), Digits.two(text, start + 8));
    return end - start == DATE_LENGTH
        ? date
        : DateTimes.withTime(date, TimeCodec.parse(text, start + DATE_LENGTH + 1, end));
  }
}
