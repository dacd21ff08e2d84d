package io.mzmysql.replication.types;

/** BIT. */
final class BitCodec extends UnsignedCodec {
  BitCodec(MySqlType type) {
    super(type, BinlogType.of(BinlogType.BIT, type.precision() % 8, type.precision() / 8));
  }

  @Override
  long fromBinlog(byte[] event, int offset) {
    return Bytes.bigEndian(event, offset, size);
  }
}
