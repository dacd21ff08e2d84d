package io.mzmysql.replication.types;

/**
 * The stored form of FLOAT and DOUBLE: a long with the same order. MySQL keeps -0 apart from 0 but
 * calls them equal; they are stored as -1 and 0.
 */
public final class SortableDouble {
  private SortableDouble() {}

  public static long encode(double value) {
    return flipNegative(Double.doubleToRawLongBits(value));
  }

  public static double decode(long stored) {
    return Double.longBitsToDouble(flipNegative(stored));
  }

  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }
}
