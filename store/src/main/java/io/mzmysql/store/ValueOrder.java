package io.mzmysql.store;

import java.util.Arrays;

/**
 * How the values of a key column compare. A LONG column takes {@link #SIGNED} or {@link #UNSIGNED};
 * a BYTES column takes {@link #BYTES} or a collation. Keys that a collation calls equal but whose
 * bytes differ are different keys, and stand next to each other.
 */
public interface ValueOrder {
  ValueOrder SIGNED = new Plain("signed");
  ValueOrder UNSIGNED = new Plain("unsigned");
  ValueOrder BYTES = new Plain("bytes");

  /** Names the order in stored parts. Two orders with one name must compare alike, for ever. */
  String name();

  int compare(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength);

  /**
   * Abbreviates a value for sorting: if one abbreviation is less than another as an unsigned
   * number, its value is less too.
   */
  long prefix(byte[] value, int offset, int length);

  /** An order that calls only identical values equal. */
  record Plain(String name) implements ValueOrder {
    @Override
    public int compare(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
      return Arrays.compareUnsigned(a, aOffset, aOffset + aLength, b, bOffset, bOffset + bLength);
    }

    @Override
    public long prefix(byte[] value, int offset, int length) {
      long prefix = 0;
      for (int i = 0; i < Long.BYTES; i++) {
        prefix = (prefix << Byte.SIZE) | (i < length ? value[offset + i] & 0xFF : 0);
      }
      return prefix;
    }
  }
}
