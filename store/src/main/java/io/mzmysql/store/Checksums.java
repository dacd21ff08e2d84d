package io.mzmysql.store;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** The last four bytes of every stored value check the value and the key that it stands under. */
final class Checksums {
  static final int BYTES = Integer.BYTES;

  private Checksums() {}

  /** Fills in the value's last four bytes. */
  static byte[] seal(Object key, byte[] value) {
    ByteBuffer.wrap(value).putInt(value.length - BYTES, compute(key, value));
    return value;
  }

  static boolean intact(Object key, byte[] value) {
    return value.length >= BYTES && stored(value) == compute(key, value);
  }

  static int stored(byte[] value) {
    return ByteBuffer.wrap(value).getInt(value.length - BYTES);
  }

  private static int compute(Object key, byte[] value) {
    CRC32C crc = new CRC32C();
    crc.update(value, 0, value.length - BYTES);
    // The hash codes of Long and String are fixed by their specifications.
    return (int) crc.getValue() ^ key.hashCode();
  }
}
