package io.mzmysql.replication.types;

/** Reads numbers in the server's own ASCII, which needs no checking. */
final class Digits {
  private Digits() {}

  /** The digits as one integer, whatever point stands among them; past 2^63 it reads unsigned. */
  static long signed(byte[] text, int start, int end) {
    long value = 0;
    for (int i = start; i < end; i++) {
      if (text[i] >= '0') {
        value = value * 10 + (text[i] - '0');
      }
    }
    return text[start] == '-' ? -value : value;
  }

  static int two(byte[] text, int start) {
    return (text[start] - '0') * 10 + (text[start + 1] - '0');
  }
}
