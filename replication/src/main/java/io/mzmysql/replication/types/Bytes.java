package io.mzmysql.replication.types;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Base64;

/** Bytes as unsigned integers of 0 to 8 bytes, and as base64. */
public final class Bytes {
  private static final VarHandle LITTLE =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  public static long littleEndian(byte[] array, int offset, int size) {
    if (size > 0 && offset + Long.BYTES <= array.length) {
      return (long) LITTLE.get(array, offset) & (-1L >>> (Long.SIZE - 8 * size));
    }
    long value = 0;
    for (int i = size - 1; i >= 0; i--) {
      value = (value << 8) | (array[offset + i] & 0xFF);
    }
    return value;
  }

  public static long bigEndian(byte[] array, int offset, int size) {
    return Long.reverseBytes(littleEndian(array, offset, size)) >>> (Long.SIZE - 8 * size);
  }

  /** Base64 as MySQL writes it, in lines of 76 characters. */
  public static String base64(byte[] bytes) {
    return Base64.getMimeEncoder(76, new byte[] {'\n'}).encodeToString(bytes);
  }

  public static void putBigEndian(byte[] array, int offset, int size, long value) {
    for (int i = 0; i < size; i++) {
      array[offset + i] = (byte) (value >>> (8 * (size - 1 - i)));
    }
  }

  public static boolean isAscii(byte[] array, int start, int end) {
    int bits = 0;
    for (int i = start; i < end; i++) {
      bits |= array[i];
    }
    return bits >= 0;
  }
}
