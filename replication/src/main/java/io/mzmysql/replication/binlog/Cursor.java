package io.mzmysql.replication.binlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads the little-endian fields of an event. Reading past the end throws. */
final class Cursor {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  byte[] data = {};
  int at;
  int end;

  Cursor point(byte[] bytes, int start, int limit) {
    data = bytes;
    at = start;
    end = limit;
    return this;
  }

  static int int32(byte[] bytes, int offset) {
    return (int) INT.get(bytes, offset);
  }

  int remaining() {
    return end - at;
  }

  /** Passes {@code length} bytes and returns where they start. */
  int skip(int length) {
    if (length < 0 || length > end - at) {
      throw new UnreadableEventException("an event ends in the middle of a field");
    }
    at += length;
    return at - length;
  }

  int u8() {
    return data[skip(1)] & 0xFF;
  }

  int u16() {
    return (int) unsigned(2);
  }

  long unsigned(int length) {
    int start = skip(length);
    long value = 0;
    for (int i = length - 1; i >= 0; i--) {
      value = value << 8 | (data[start + i] & 0xFF);
    }
    return value;
  }

  /** The protocol's length-encoded integer. */
  long packed() {
    int first = u8();
    return switch (first) {
      case 252 -> unsigned(2);
      case 253 -> unsigned(3);
      case 254 -> unsigned(8);
      default -> first;
    };
  }

  int packedInt() {
    return Math.toIntExact(packed());
  }

  /** An integer of MySQL's serialization library: trailing one-bits count the further bytes. */
  long variable() {
    int further = Integer.numberOfTrailingZeros(~u8());
    if (further == 8) {
      return unsigned(8);
    }
    at--;
    return unsigned(further + 1) >>> (further + 1);
  }

  byte[] bytes(int length) {
    int start = skip(length);
    return Arrays.copyOfRange(data, start, start + length);
  }

  String text(int length) {
    return new String(data, skip(length), length, UTF_8);
  }

  String textToNul() {
    int start = at;
    int length = 0;
    while (u8() != 0) {
      length++;
    }
    return new String(data, start, length, UTF_8);
  }

  Cursor slice(int length) {
    int start = skip(length);
    return new Cursor().point(data, start, start + length);
  }
}
