package io.mzmysql.replication.types;

import io.mzmysql.store.ValueOrder;

/** TINYINT to BIGINT. */
final class IntegerCodec extends LongCodec {
  /** The bits above the value that take its sign. */
  private final int signBits;

  IntegerCodec(MySqlType type) {
    super(type, new BinlogType(code(type), 0));
    signBits = type.unsigned() ? 0 : Long.SIZE - Byte.SIZE * size;
  }

  private static int code(MySqlType type) {
    return switch (type.kind()) {
      case TINYINT -> BinlogType.TINY;
      case SMALLINT -> BinlogType.SHORT;
      case MEDIUMINT -> BinlogType.INT24;
      case INT -> BinlogType.LONG;
      default -> BinlogType.LONGLONG;
    };
  }

  @Override
  long fromBinlog(byte[] event, int offset) {
    return (Bytes.littleEndian(event, offset, size) << signBits) >> signBits;
  }

  @Override
  public ValueOrder order() {
    return type.unsigned() ? ValueOrder.UNSIGNED : ValueOrder.SIGNED;
  }
}
