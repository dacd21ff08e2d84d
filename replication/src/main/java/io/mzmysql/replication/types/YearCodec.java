package io.mzmysql.replication.types;

/** YEAR. */
final class YearCodec extends LongCodec {
  YearCodec(MySqlType type) {
    super(type, new BinlogType(BinlogType.YEAR, 0));
  }

  @Override
  long fromBinlog(byte[] event, int offset) {
    return event[offset] == 0 ? 0 : 1900 + (event[offset] & 0xFF);
  }
}
