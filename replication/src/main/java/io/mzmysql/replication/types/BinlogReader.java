package io.mzmysql.replication.types;

import io.mzmysql.store.Row;
import org.jspecify.annotations.Nullable;

/** Reads the values of one column from row images. */
@FunctionalInterface
public interface BinlogReader {
  /**
   * The reader for a column that a TABLE_MAP event describes so; null if it cannot have the type of
   * the codec. MariaDB has more than one format for some types.
   */
  static @Nullable BinlogReader of(Codec codec, BinlogType logged) {
    if (codec.accepts(logged)) {
      return codec;
    }
    return codec.type().isTemporal()
        ? OldTemporalReader.of(codec.type(), logged)
        : CompressedReader.of(codec, logged);
  }

  /** Reads a value of a row image, and returns the offset after it. */
  int readBinlog(byte[] event, int offset, Row row, int column);
}
