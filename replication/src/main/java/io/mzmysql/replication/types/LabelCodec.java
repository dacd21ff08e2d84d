package io.mzmysql.replication.types;

/** ENUM, stored as the label's position, and SET, stored as a bit for each label. */
final class LabelCodec extends UnsignedCodec {
  LabelCodec(MySqlType type) {
    super(type, logged(type));
  }

  private static BinlogType logged(MySqlType type) {
    int labels = type.labels().size();
    return type.kind() == MySqlType.Kind.ENUM
        ? BinlogType.of(BinlogType.STRING, BinlogType.ENUM, labels < 256 ? 1 : 2)
        : BinlogType.of(BinlogType.STRING, BinlogType.SET, labels > 32 ? 8 : (labels + 7) / 8);
  }

  @Override
  long fromBinlog(byte[] event, int offset) {
    return Bytes.littleEndian(event, offset, size);
  }
}
