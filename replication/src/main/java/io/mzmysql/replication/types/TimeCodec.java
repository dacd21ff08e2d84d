package io.mzmysql.replication.types;

import io.mzmysql.replication.types.time.Times;

/** TIME. */
final class TimeCodec extends LongCodec {
  private final int fractionBits;
  private final int fractionUnit;

  TimeCodec(MySqlType type) {
    super(type, new BinlogType(BinlogType.TIME2, type.scale()));
    int fractionSize = (type.scale() + 1) / 2;
    fractionBits = Byte.SIZE * fractionSize;
    fractionUnit = Times.unit(2 * fractionSize);
  }

  /** The fields and the fraction together are one biased number, negated as a whole. */
  @Override
  long fromBinlog(byte[] event, int offset) {
    long signed = Bytes.bigEndian(event, offset, size) - (1L << (Byte.SIZE * size - 1));
    long magnitude = Math.abs(signed);
    long micros = (magnitude & ((1L << fractionBits) - 1)) * fractionUnit;
    long time = Times.ofPacked(((magnitude >> fractionBits) << 24) | micros);
    return signed < 0 ? -time : time;
  }

  @Override
  long fromText(byte[] text, int start, int end) {
    return parse(text, start, end);
  }

  /** Reads {@code [-]hh[h]:mm:ss[.fraction]}. */
  static long parse(byte[] text, int start, int end) {
    int colon = start + 2;
    while (text[colon] != ':') {
      colon++;
    }
    int fraction = colon + ":mm:ss.".length();
    int micros =
        fraction < end ? (int) Digits.signed(text, fraction, end) * Times.unit(end - fraction) : 0;
    return Times.of(
        text[start] == '-',
        Math.abs((int) Digits.signed(text, start, colon)),
        Digits.two(text, colon + 1),
        Digits.two(text, colon + 4),
        micros);
  }
}
